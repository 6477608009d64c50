#include "math/matrix.h"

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
  if (degrees == 0) return (SineCosine){0, 1};
  if (!(fabs(degrees) < 1e9)) degrees = fmod(degrees, 360);
  long quarters = lrint(degrees / 90);
  double rest = (degrees - 90 * (double)quarters) * (M_PI / 180);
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
  SineCosine x = sine_cosine(degrees.x), y = sine_cosine(degrees.y), z = sine_cosine(degrees.z);
  // Ry · Rx · Rz. Adding 0 turns -0 into 0.
  return (mat4s){{{y.cosine * z.cosine + y.sine * x.sine * z.sine + 0, x.cosine * z.sine + 0,
                   y.cosine * x.sine * z.sine - y.sine * z.cosine + 0, 0},
                  {y.sine * x.sine * z.cosine - y.cosine * z.sine + 0, x.cosine * z.cosine + 0,
                   y.sine * z.sine + y.cosine * x.sine * z.cosine + 0, 0},
                  {y.sine * x.cosine + 0, 0 - x.sine, y.cosine * x.cosine + 0, 0},
                  {0, 0, 0, 1}}};
}

mat4s matrix_compose(vec3s position, mat4s orientation, vec3s scale) {
  mat4s matrix = glms_scale(orientation, scale);
  matrix.col[3] = glms_vec4(position, 1);
  return matrix;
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

float matrix_largest_stretch(mat4s matrix) {
  vec3s x = glms_vec3(matrix.col[0]), y = glms_vec3(matrix.col[1]), z = glms_vec3(matrix.col[2]);
  float shear =
      fabsf(glms_vec3_dot(x, y)) + fabsf(glms_vec3_dot(y, z)) + fabsf(glms_vec3_dot(z, x));
  return sqrtf(shear +
               glms_vec3_max(VEC3(glms_vec3_norm2(x), glms_vec3_norm2(y), glms_vec3_norm2(z))));
}

vec3s matrix_normal(mat4s matrix, vec3s normal) {
  vec3s x = glms_vec3(matrix.col[0]), y = glms_vec3(matrix.col[1]), z = glms_vec3(matrix.col[2]);
  vec3s turned = glms_vec3_scale(glms_vec3_cross(y, z), normal.x);
  turned = glms_vec3_muladds(glms_vec3_cross(z, x), normal.y, turned);
  turned = glms_vec3_muladds(glms_vec3_cross(x, y), normal.z, turned);
  return vector_unit(matrix_mirrors(matrix) ? glms_vec3_negate(turned) : turned);
}
