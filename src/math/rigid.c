#include "math/rigid.h"

mat4s rigid_matrix(Rigid rigid) {
  mat4s matrix = glms_quat_mat4(rigid.rotation);
  matrix.col[3] = glms_vec4(rigid.position, 1);
  return matrix;
}

Rigid rigid_multiply(Rigid outer, Rigid inner) {
  return (Rigid){glms_vec3_add(outer.position, glms_quat_rotatev(outer.rotation, inner.position)),
                 glms_quat_mul(outer.rotation, inner.rotation)};
}

Rigid rigid_inverse(Rigid rigid) {
  versors back = glms_quat_conjugate(rigid.rotation);
  return (Rigid){glms_quat_rotatev(back, glms_vec3_negate(rigid.position)), back};
}

bool rigid_equal(Rigid a, Rigid b) {
  return glms_vec3_eqv(a.position, b.position) && glm_vec4_eqv(a.rotation.raw, b.rotation.raw);
}

// The axis, as long as the angle is in radians.
static vec3s turn_between(versors from, versors to) {
  if (glm_vec4_eqv(from.raw, to.raw)) return glms_vec3_zero();
  versors turn = glms_quat_mul(to, glms_quat_conjugate(from));
  vec3s axis = VEC3(turn.x, turn.y, turn.z);
  float angle = 2 * atan2f(vector_length(axis), fabsf(turn.w));
  return glms_vec3_scale(vector_unit(axis), turn.w < 0 ? -angle : angle);
}

// cglm's slerp collapses for near-equal rotations of opposite sign.
Rigid rigid_between(Rigid from, Rigid to, float share) {
  if (share >= 1) return to;
  Rigid result = {glms_vec3_lerp(from.position, to.position, share), from.rotation};
  vec3s turn = turn_between(from.rotation, to.rotation);
  if (glms_vec3_eq(turn, 0)) return result;
  versors part = glms_quatv(vector_length(turn) * share, vector_unit(turn));
  result.rotation = glms_quat_normalize(glms_quat_mul(part, from.rotation));
  return result;
}

Velocity rigid_velocity(Rigid from, Rigid to, float seconds) {
  return (Velocity){glms_vec3_divs(glms_vec3_sub(to.position, from.position), seconds),
                    glms_vec3_divs(turn_between(from.rotation, to.rotation), seconds)};
}
