#include "export/glb/transform.h"

static double dot(const double a[3], const double b[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void turn_pair(double a[3], double b[3], double angle) {
  for (int i = 0; i < 3; i++) {
    double first = a[i];
    a[i] = cos(angle) * first + sin(angle) * b[i];
    b[i] = cos(angle) * b[i] - sin(angle) * first;
  }
}

// Jacobi's singular value decomposition: turns pairs of `columns` until all are at right angles,
// and `turns` along with them. False if they already were.
static bool square_up(double columns[3][3], double turns[3][3]) {
  enum { STEPS = 3 * 10 };
  bool turned = false;
  for (int step = 0; step < STEPS; step++) {
    int i = step % 3, j = (step + 1) % 3;
    double first = dot(columns[i], columns[i]), second = dot(columns[j], columns[j]);
    double shared = dot(columns[i], columns[j]);
    if (!(fabs(shared) > 1e-6 * sqrt(first * second))) continue;
    double angle = atan(2 * shared / (first - second)) / 2; // a larger turn would swap them
    turn_pair(columns[i], columns[j], angle);
    turn_pair(turns[i], turns[j], angle);
    turned = true;
  }
  return turned;
}

// The longest two axes decide, since a flat matrix says nothing of the others.
static void decompose(const vec3s axes[3], Transform *transform) {
  int first = 0;
  for (int i = 1; i < 3; i++)
    if (vector_length(axes[i]) > vector_length(axes[first])) first = i;
  int next = (first + 1) % 3, last = (first + 2) % 3;
  vec3s unit[3], along = vector_unit(axes[first]);
  if (glms_vec3_eq(along, 0)) along = VEC3(1, 0, 0);
  vec3s up = vector_length(axes[next]) >= vector_length(axes[last])
                 ? glms_vec3_cross(along, vector_unit(axes[next]))
                 : axes[last];
  mat4s frame = glms_mat4_transpose(matrix_look_at(along, glms_vec3_zero(), up));
  unit[first] = glms_vec3(frame.col[2]);
  unit[next] = glms_vec3(frame.col[0]);
  unit[last] = glms_vec3(frame.col[1]);
  for (int i = 0; i < 3; i++) {
    transform->orientation.col[i] = glms_vec4(unit[i], 0);
    transform->scale.raw[i] = glms_vec3_dot(unit[i], axes[i]);
  }
}

bool transform_split(mat4s matrix, Transform *outer, Transform *inner) {
  double columns[3][3], turns[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  for (int i = 0; i < 9; i++) columns[i / 3][i % 3] = matrix.raw[i / 3][i % 3];
  bool is_sheared = square_up(columns, turns);
  *outer = *inner = (Transform){.orientation = GLMS_MAT4_IDENTITY_INIT, .scale = {{1, 1, 1}}};
  vec3s axes[3];
  for (int i = 0; i < 9; i++) {
    axes[i / 3].raw[i % 3] = (float)columns[i / 3][i % 3];
    inner->orientation.raw[i % 3][i / 3] = (float)turns[i / 3][i % 3];
  }
  outer->position = glms_vec3(matrix.col[3]);
  decompose(axes, outer);
  return is_sheared;
}

// By way of its largest part, which is accurate at any angle.
static versors quaternion_of(mat4s m) {
  const vec4s scaled[] = {
      VEC4(m.m12 - m.m21, m.m20 - m.m02, m.m01 - m.m10, 1 + m.m00 + m.m11 + m.m22),
      VEC4(1 + m.m00 - m.m11 - m.m22, m.m01 + m.m10, m.m02 + m.m20, m.m12 - m.m21),
      VEC4(m.m01 + m.m10, 1 - m.m00 + m.m11 - m.m22, m.m12 + m.m21, m.m20 - m.m02),
      VEC4(m.m02 + m.m20, m.m12 + m.m21, 1 - m.m00 - m.m11 + m.m22, m.m01 - m.m10),
  };
  vec4s best = VEC4(0, 0, 0, 1e-3F); // for a matrix of NaN
  for (size_t i = 0; i < COUNT_OF(scaled); i++)
    if (glms_vec4_norm2(scaled[i]) > glms_vec4_norm2(best)) best = scaled[i];
  best = glms_vec4_clamp(glms_vec4_divs(best, glms_vec4_norm(best)), -1, 1);
  return (versors){{best.x, best.y, best.z, best.w}};
}

void transform_add(TextBuilder *json, const Transform *transform) {
  versors turn = quaternion_of(transform->orientation);
  if (!glms_vec3_eq(transform->position, 0))
    json_add_numbers(json, "translation", transform->position.raw, 3);
  if (turn.x != 0 || turn.y != 0 || turn.z != 0) json_add_numbers(json, "rotation", turn.raw, 4);
  if (!glms_vec3_eq(transform->scale, 1)) json_add_numbers(json, "scale", transform->scale.raw, 3);
}
