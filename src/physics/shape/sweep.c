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

Box sweep_bounds(const Sweep *sweep, Box start) {
  vec3s to = glms_vec3_add(sweep->from, sweep->move);
  return box_grow((Box){glms_vec3_add(start.min, glms_vec3_minv(sweep->from, to)),
                        glms_vec3_add(start.max, glms_vec3_maxv(sweep->from, to))},
                  sweep->contact);
}
