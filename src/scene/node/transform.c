#include "scene/node/transform.h"

#include "scene/batch/batch.h"
#include "scene/node/hierarchy.h"
#include "scene/node/space.h"

static void moved(Scene *scene, NodeIndex node, bool has_matrix) {
  Node *self = &scene->nodes.items[node];
  bool switched = self->has_matrix != has_matrix;
  self->has_matrix = has_matrix;
  scene->rearrangements += switched;
  if (self->batch && switched) batch_write_motion(scene, self);
  if (self->batch) batch_moved(self->batch, self->slot);
  if (self->batch) batch_reshaped(self->batch, self->slot);
  space_moved(scene, self->space);
  scene_node_changed(scene, node);
}

void node_set_position(Scene *scene, NodeIndex node, vec3s position) {
  const Node *self = &scene->nodes.items[node];
  vec3s *own = &scene->spots.items[node].position;
  if (self->has_matrix) moved(scene, node, false);
  if (glms_vec3_eqv(*own, position)) return;
  *own = position;
  if (self->batch) batch_moved(self->batch, self->slot);
  if (self->space) space_moved(scene, self->space);
  scene_node_changed(scene, node);
}

void node_set_pose(Scene *scene, NodeIndex node, const Pose *pose) {
  NodeDetail *own = &scene->details.items[node];
  node_set_position(scene, node, pose->position);
  if (glms_vec3_eqv(own->rotation, pose->rotation) && glms_vec3_eqv(own->axis, pose->axis) &&
      glms_vec3_eqv(own->scale, pose->scale))
    return;
  own->rotation = pose->rotation;
  own->axis = pose->axis;
  own->scale = pose->scale;
  moved(scene, node, false);
}

void node_set_turn(Scene *scene, NodeIndex node, double angle, double spin) {
  Node *self = &scene->nodes.items[node];
  if (self->has_matrix) moved(scene, node, false);
  if (self->angle == angle && self->spin == spin) return;
  if (!self->turns) moved(scene, node, false);
  self->turns = true;
  self->angle = angle;
  self->spin = spin;
  if (self->batch) batch_write_motion(scene, self);
  space_moved(scene, self->space);
  scene_node_changed(scene, node);
}

void node_set_angle(Scene *scene, NodeIndex node, double angle) {
  Node *self = &scene->nodes.items[node];
  if (self->spin != 0 || !self->turns || self->has_matrix || self->space || !self->batch) {
    node_set_turn(scene, node, angle - self->spin * scene_pose_time(scene), self->spin);
  } else if (self->angle != angle) { // what a script does to a million cubes in each frame
    self->angle = angle;
    self->batch->motions.items[self->slot].phase = batch_phase(angle);
    batch_mark_record(self->batch, self->slot, RECORD_MOTION);
    scene_node_changed(scene, node);
  }
}

void node_set_spin(Scene *scene, NodeIndex node, double spin) {
  const Node *self = &scene->nodes.items[node];
  node_set_turn(scene, node, self->angle + (self->spin - spin) * scene_pose_time(scene), spin);
}

bool node_set_matrix(Scene *scene, NodeIndex node, mat4s matrix, Error *error) {
  if (!matrix_is_affine(matrix))
    return error_set(error, FAULT_SCENE,
                     "a node's matrix must have 0, 0, 0, 1 as its last row; a perspective "
                     "belongs in camera.projection_matrix");
  NodeExtra *extra = node_extra(scene, node, error);
  if (!extra) return false;
  extra->matrix = matrix;
  moved(scene, node, true);
  return true;
}

// NULL unless a matrix overrides the node's pose.
static mat4s *override_of(const Scene *scene, NodeIndex node) {
  return scene->nodes.items[node].has_matrix ? &scene->details.items[node].extra->matrix : NULL;
}

void node_move(Scene *scene, NodeIndex node, vec3s offset) {
  mat4s *matrix = override_of(scene, node);
  vec3s *position = &scene->spots.items[node].position;
  if (!matrix) {
    node_set_position(scene, node, glms_vec3_add(*position, offset));
    return;
  }
  matrix->col[3] = glms_vec4_add(matrix->col[3], glms_vec4(offset, 0));
  *position = glms_vec3_add(*position, offset);
  moved(scene, node, true);
}

void node_rotate(Scene *scene, NodeIndex node, double angle, vec3s axis) {
  mat4s *matrix = override_of(scene, node), turn = matrix_turn(angle, axis);
  NodeDetail *detail = &scene->details.items[node];
  for (int i = 0; matrix && i < 3; i++) matrix->col[i] = glms_mat4_mulv(turn, matrix->col[i]);
  detail->rotation = matrix_to_euler(glms_mat4_mul(turn, matrix_euler(detail->rotation)));
  moved(scene, node, matrix);
}

// The rotation that gives `orientation` together with the node's own turn, which goes on as it was.
static vec3s rotation_for(const Scene *scene, NodeIndex node, mat4s orientation) {
  return matrix_to_euler(
      glms_mat4_mul(orientation, glms_mat4_transpose(node_own_turn(scene, node))));
}

static vec3s column_lengths(mat4s matrix) {
  vec3s lengths;
  for (int i = 0; i < 3; i++) lengths.raw[i] = vector_length(glms_vec3(matrix.col[i]));
  return lengths;
}

void node_look_at(Scene *scene, NodeIndex node, vec3s point) {
  mat4s *matrix = override_of(scene, node), to_parent;
  NodeDetail *detail = &scene->details.items[node];
  if (!matrix_invert(node_world_matrix_cached(scene, scene->nodes.items[node].parent), &to_parent))
    return;
  vec3s position = glms_vec3(node_local_matrix(scene, node).col[3]);
  vec3s toward = glms_vec3_sub(matrix_point(to_parent, point), position);
  if (glms_vec3_eq(toward, 0)) return;
  if (!matrix && detail->scale.z < 0) toward = glms_vec3_negate(toward);
  vec3s up = matrix_direction(to_parent, VEC3(0, 1, 0));
  mat4s orientation = glms_mat4_transpose(matrix_look_at(glms_vec3_zero(), toward, up));
  if (matrix) *matrix = matrix_compose(position, orientation, column_lengths(*matrix));
  detail->rotation = rotation_for(scene, node, orientation);
  if (scene->nodes.items[node].kind == NODE_LIGHT) detail->extra->light.direction = VEC3(0, 0, -1);
  moved(scene, node, matrix);
}

// Splits the axes of `matrix` into an orientation and a scale. False if they are sheared or flat.
static bool decompose(mat4s matrix, mat4s *orientation, vec3s *scale) {
  *scale = column_lengths(matrix);
  if (matrix_mirrors(matrix)) scale->x = -scale->x;
  *orientation = glms_mat4_identity();
  for (int i = 0; i < 3; i++) {
    if (!isnormal(scale->raw[i])) return false;
    orientation->col[i] = glms_vec4_divs(matrix.col[i], scale->raw[i]);
    if (fabsf(scale->raw[i] - 1) < 1e-6F) scale->raw[i] = 1; // or rounding would add up
  }
  for (int i = 0; i < 3; i++)
    if (fabsf(glms_vec4_dot(orientation->col[i], orientation->col[(i + 1) % 3])) > 1e-5F)
      return false;
  return true;
}

// Makes the local matrix `frame` · S(`own_scale`), through the pose if a pose can say it.
static bool place(Scene *scene, NodeIndex node, mat4s frame, vec3s own_scale, Error *error) {
  Pose pose = node_pose(scene, node);
  mat4s orientation;
  vec3s scale;
  bool plain = decompose(frame, &orientation, &scale);
  pose.position = glms_vec3(frame.col[3]);
  if (plain) pose.rotation = rotation_for(scene, node, orientation);
  if (plain) pose.scale = glms_vec3_mul(scale, own_scale);
  node_set_pose(scene, node, &pose);
  return plain || node_set_matrix(scene, node, glms_scale(frame, own_scale), error);
}

bool node_set_local(Scene *scene, NodeIndex node, mat4s matrix, Error *error) {
  return place(scene, node, matrix, glms_vec3_one(), error);
}

bool node_attach(Scene *scene, NodeIndex node, NodeIndex parent, Error *error) {
  NodeIndex old_parent = scene->nodes.items[node].parent;
  if (old_parent == parent) return true;
  mat4s to_parent;
  if (!matrix_invert(node_world_matrix_cached(scene, parent), &to_parent))
    return error_set(error, FAULT_SCENE, "cannot attach to a node whose scale is 0");
  mat4s change = glms_mat4_mul(to_parent, node_world_matrix_cached(scene, old_parent));
  if (!node_set_parent(scene, node, parent, error)) return false;

  const mat4s *matrix = override_of(scene, node);
  if (matrix) return node_set_local(scene, node, glms_mat4_mul(change, *matrix), error);
  Pose pose = node_pose(scene, node);
  mat4s frame = matrix_compose(pose.position, node_orientation(scene, node), glms_vec3_one());
  return place(scene, node, glms_mat4_mul(change, frame), pose.scale, error);
}
