#include "scene/maths.h"

static double precise_length(vec3s v) {
  return sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
}

float vector_length(vec3s vector) { return (float)precise_length(vector); }

vec3s vector_unit(vec3s vector) {
  double length = precise_length(vector);
  if (!(length > 0) || isinf(length)) return glms_vec3_zero();
  return VEC3((float)(vector.x / length), (float)(vector.y / length), (float)(vector.z / length));
}

typedef struct {
  float sine, cosine;
} SineCosine;

static SineCosine sine_cosine(double degrees) {
  int quarters = 0;
  double rest = remquo(degrees, 90, &quarters) * (M_PI / 180);
  float sine = (float)sin(rest), cosine = (float)cos(rest);
  switch ((unsigned)quarters % 4) {
  case 0: return (SineCosine){sine, cosine};
  case 1: return (SineCosine){cosine, -sine};
  case 2: return (SineCosine){-sine, -cosine};
  default: return (SineCosine){-cosine, sine};
  }
}

mat4s matrix_turn(double degrees, vec3s axis) {
  SineCosine turn = sine_cosine(degrees);
  vec3s unit = vector_unit(axis);
  vec3s s = glms_vec3_scale(unit, turn.sine), k = glms_vec3_scale(unit, 1 - turn.cosine);
  return (mat4s){{{k.x * unit.x + turn.cosine, k.x * unit.y + s.z, k.x * unit.z - s.y, 0},
                  {k.y * unit.x - s.z, k.y * unit.y + turn.cosine, k.y * unit.z + s.x, 0},
                  {k.z * unit.x + s.y, k.z * unit.y - s.x, k.z * unit.z + turn.cosine, 0},
                  {0, 0, 0, 1}}};
}

mat4s matrix_euler(vec3s degrees) {
  mat4s rotation = glms_mat4_identity();
  if (degrees.y != 0) rotation = matrix_turn(degrees.y, VEC3(0, 1, 0));
  if (degrees.x != 0) rotation = glms_mat4_mul(rotation, matrix_turn(degrees.x, VEC3(1, 0, 0)));
  if (degrees.z != 0) rotation = glms_mat4_mul(rotation, matrix_turn(degrees.z, VEC3(0, 0, 1)));
  return rotation;
}

// Adding 0 turns -0 into 0, which reads better and keeps atan2 on one side of its cut.
static float degrees_of(double y, double x) { return (float)(atan2(y + 0.0, x) * (180 / M_PI)); }

vec3s matrix_to_euler(mat4s rotation) {
  vec3s right = glms_vec3(rotation.col[0]), up = glms_vec3(rotation.col[1]);
  vec3s back = glms_vec3(rotation.col[2]);
  double level = hypotf(back.x, back.z);
  float pitch = degrees_of(-back.y, level);
  if (level < 1e-6) return VEC3(pitch, degrees_of(-right.z, right.x), 0);
  // The roll is what remains once this very yaw is undone, so near the poles their errors cancel.
  double sine = back.x / level, cosine = back.z / level;
  float roll = degrees_of(sine * up.z - cosine * up.x, cosine * right.x - sine * right.z);
  return VEC3(pitch, degrees_of(back.x, back.z), roll);
}

mat4s matrix_look_at(vec3s eye, vec3s target, vec3s up) {
  vec3s back = vector_unit(glms_vec3_sub(eye, target));
  if (glms_vec3_eq(back, 0)) back = VEC3(0, 0, 1);
  vec3s right = glms_vec3_cross(vector_unit(up), back);
  if (vector_length(right) < 1e-6F) {
    bool vertical = fabsf(back.y) > 0.7F;
    right = glms_vec3_cross(vertical ? VEC3(0, 0, -back.y) : VEC3(0, 1, 0), back);
  }
  up = vector_unit(glms_vec3_cross(back, right));
  right = glms_vec3_cross(up, back);
  return (mat4s){
      {{right.x, up.x, back.x, 0},
       {right.y, up.y, back.y, 0},
       {right.z, up.z, back.z, 0},
       {-glms_vec3_dot(right, eye), -glms_vec3_dot(up, eye), -glms_vec3_dot(back, eye), 1}}};
}

bool matrix_invert(mat4s matrix, mat4s *inverse) {
  *inverse = glms_mat4_inv(matrix);
  for (int column = 0; column < 4; column++)
    if (!glms_vec4_isvalid(inverse->col[column])) return false;
  return true;
}

bool matrix_equal(mat4s a, mat4s b) {
  for (int column = 0; column < 4; column++)
    if (!glms_vec4_eqv(a.col[column], b.col[column])) return false;
  return true;
}

bool matrix_is_affine(mat4s matrix) {
  vec4s last_row = VEC4(matrix.m03, matrix.m13, matrix.m23, matrix.m33 - 1);
  return glms_vec4_max(glms_vec4_abs(last_row)) < 1e-5F;
}

bool matrix_mirrors(mat4s matrix) {
  vec3s x = vector_unit(glms_vec3(matrix.col[0])), y = vector_unit(glms_vec3(matrix.col[1]));
  return glms_vec3_dot(glms_vec3_cross(x, y), glms_vec3(matrix.col[2])) < 0;
}

vec3s matrix_normal(mat4s matrix, vec3s normal) {
  vec3s x = glms_vec3(matrix.col[0]), y = glms_vec3(matrix.col[1]), z = glms_vec3(matrix.col[2]);
  vec3s turned = glms_vec3_scale(glms_vec3_cross(y, z), normal.x);
  turned = glms_vec3_muladds(glms_vec3_cross(z, x), normal.y, turned);
  turned = glms_vec3_muladds(glms_vec3_cross(x, y), normal.z, turned);
  return vector_unit(matrix_mirrors(matrix) ? glms_vec3_negate(turned) : turned);
}

Box box_transform(Box box, mat4s matrix) {
  if (box_is_empty(box)) return box;
  vec3s half = box_half_size(box), reach = glms_vec3_zero();
  for (int axis = 0; axis < 3; axis++)
    reach = glms_vec3_muladds(glms_vec3_abs(glms_vec3(matrix.col[axis])), half.raw[axis], reach);
  return box_around(matrix_point(matrix, box_center(box)), reach);
}

bool ray_meets_box(Ray ray, Box box, float reach) {
  if (box_is_empty(box)) return false;
  float enter = 0, leave = reach;
  for (int axis = 0; axis < 3; axis++) {
    float low = box.min.raw[axis] - ray.origin.raw[axis];
    float high = box.max.raw[axis] - ray.origin.raw[axis];
    float slack = 1e-5F * fmaxf(fabsf(low), fabsf(high)); // so that rounding loses no flat box
    low -= slack, high += slack;
    float pace = ray.direction.raw[axis];
    if (pace == 0 && (low > 0 || high < 0)) return false;
    if (pace == 0) continue;
    enter = fmaxf(enter, (pace > 0 ? low : high) / pace);
    leave = fminf(leave, (pace > 0 ? high : low) / pace);
  }
  return enter <= leave;
}

// Not glm_frustum_planes, whose normalising divides by zero on a very distant far plane.
Frustum frustum_of(mat4s view_projection) {
  mat4s rows = glms_mat4_transpose(view_projection);
  Frustum frustum;
  for (size_t axis = 0; axis < 3; axis++) {
    frustum.planes[2 * axis] = glms_vec4_add(rows.col[3], rows.col[axis]);
    frustum.planes[2 * axis + 1] = glms_vec4_sub(rows.col[3], rows.col[axis]);
  }
  return frustum;
}

Overlap frustum_overlap(const Frustum *frustum, Box box) {
  if (box_is_empty(box)) return OUTSIDE;
  vec3s center = box_center(box), half = box_half_size(box);
  Overlap overlap = INSIDE;
  for (int i = 0; i < 6; i++) {
    vec3s normal = glms_vec3(frustum->planes[i]);
    float offset = frustum->planes[i].w, height = glms_vec3_dot(normal, center) + offset;
    float reach = glms_vec3_dot(glms_vec3_abs(normal), half) + 1e-6F * fabsf(offset);
    if (height < -reach) return OUTSIDE;
    if (!(height >= reach)) overlap = PARTLY_INSIDE;
  }
  return overlap;
}
