#include "physics/shape/sweep.h"

enum { MOST_ADVANCES = 32 };
static const float GRAZING = 1e-5F;

// The gap is a convex function of the way gone, so following its slope never overshoots.
bool sweep_against(Sweep *sweep, const Convex *solid, const Convex *obstacle) {
  float share = 0, length = vector_length(sweep->move);
  for (int i = 0; share <= sweep->share; i++) {
    Gap gap = bullet_gap(solid, glms_vec3_muladds(sweep->move, share, sweep->from), obstacle);
    float closing = -glms_vec3_dot(gap.normal, sweep->move);
    if (!(closing > GRAZING * length)) return false;
    if (gap.distance <= sweep->contact || i == MOST_ADVANCES) {
      sweep->share = share;
      sweep->gap = gap;
      return true;
    }
    share += (gap.distance - sweep->contact / 2) / closing;
  }
  return false;
}

float boxes_gap(Box a, Box b, mat4s b_to_a) {
  const mat3s own = glms_mat3_identity(), turn = glms_mat4_pick3(b_to_a),
              back = glms_mat3_transpose(turn);
  vec3s apart = glms_vec3_sub(matrix_point(b_to_a, box_center(b)), box_center(a));
  float widest = -INFINITY;
  for (int i = 0; i < 15; i++) {
    vec3s axis = i < 9    ? glms_vec3_cross(own.col[i / 3], turn.col[i % 3])
                 : i < 12 ? own.col[i - 9]
                          : turn.col[i - 12];
    float length = glms_vec3_norm(axis);
    if (length < 1e-3F) continue;
    float reach = glms_vec3_dot(glms_vec3_abs(axis), box_half_size(a)) +
                  glms_vec3_dot(glms_vec3_abs(glms_mat3_mulv(back, axis)), box_half_size(b));
    widest = fmaxf(widest, (fabsf(glms_vec3_dot(axis, apart)) - reach) / length);
  }
  return widest;
}

Box sweep_bounds(const Sweep *sweep, Box start) {
  vec3s to = glms_vec3_add(sweep->from, sweep->move);
  return box_grow((Box){glms_vec3_add(start.min, glms_vec3_minv(sweep->from, to)),
                        glms_vec3_add(start.max, glms_vec3_maxv(sweep->from, to))},
                  sweep->contact);
}
