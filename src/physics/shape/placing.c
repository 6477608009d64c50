#include "physics/shape/placing.h"

#include "scene/node/transform.h"

static bool is_even(mat4s stretch) {
  return matrix_equal(stretch, glms_scale_make(glms_vec3_broadcast(stretch.m00)));
}

// Any turn will do, but the nearest leaves no shear where there is none.
static mat4s turn_within(mat4s matrix) {
  vec3s x = glms_vec3(matrix.col[0]), y = glms_vec3(matrix.col[1]), z = glms_vec3(matrix.col[2]);
  vec3s back = glms_vec3_eq(z, 0) ? glms_vec3_cross(x, y) : z;
  vec3s up = glms_vec3_eq(y, 0) ? glms_vec3_cross(z, x) : y;
  return glms_mat4_transpose(matrix_look_at(back, glms_vec3_zero(), up));
}

// So that the rounding of a turn does not make it another shape.
static mat4s without_noise(mat4s stretch) {
  for (int column = 0; column < 3; column++) {
    int exponent = 0;
    frexpf(vector_length(glms_vec3(stretch.col[column])), &exponent);
    for (int row = 0; row < 3; row++) {
      float *part = &stretch.raw[column][row];
      *part = ldexpf(rintf(ldexpf(*part, 15 - exponent)), exponent - 15) + 0;
    }
  }
  return stretch;
}

Placing node_placing(const Scene *scene, NodeIndex node) {
  const Node *self = &scene->nodes.items[node];
  Placing outer = {RIGID_IDENTITY, glms_mat4_identity()};
  if (self->parent) outer = node_placing(scene, self->parent);
  Rigid own = {.position = matrix_direction(outer.stretch, node_origin(scene, node))};
  mat4s turn, stretch;
  if (!self->has_matrix && is_even(outer.stretch)) {
    turn = node_orientation(scene, node);
    stretch = glms_scale_make(glms_vec3_scale(scene->details.items[node].scale, outer.stretch.m00));
  } else {
    mat4s axes = glms_mat4_mul(outer.stretch, node_local_matrix(scene, node));
    axes.col[3] = VEC4(0, 0, 0, 1);
    turn = turn_within(axes);
    turn.col[3] = axes.col[3];
    for (int i = 0; i < 3; i++) turn.col[i].w = 0;
    stretch = without_noise(glms_mat4_mul(glms_mat4_transpose(turn), axes));
  }
  own.rotation = glms_mat4_quat(turn);
  return (Placing){self->parent ? rigid_multiply(outer.pose, own) : own, stretch};
}

static void set_pose(Scene *scene, NodeIndex node, Rigid local) {
  mat4s turn = glms_quat_mat4(local.rotation);
  if (scene->nodes.items[node].turns)
    turn = glms_mat4_mul(turn, glms_mat4_transpose(node_own_turn(scene, node)));
  Pose pose = node_pose(scene, node);
  pose.position = local.position;
  pose.rotation = matrix_to_euler(turn);
  node_set_pose(scene, node, &pose);
}

bool node_set_placing(Scene *scene, NodeIndex node, const Placing *placing, Error *error) {
  const Node *self = &scene->nodes.items[node];
  if (!self->has_matrix && !self->parent) {
    set_pose(scene, node, placing->pose);
    return true;
  }
  Placing outer = node_placing(scene, self->parent);
  Rigid local = rigid_multiply(rigid_inverse(outer.pose), placing->pose);
  mat4s shrink;
  if (!matrix_invert(outer.stretch, &shrink)) return true; // nothing that shows would move
  if (!self->has_matrix && is_even(outer.stretch)) {
    local.position = matrix_direction(shrink, local.position);
    set_pose(scene, node, local);
    return true;
  }
  mat4s matrix = glms_mat4_mul(shrink, glms_mat4_mul(rigid_matrix(local), placing->stretch));
  return node_set_local(scene, node, matrix, error);
}
