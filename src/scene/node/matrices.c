#include "scene/node/matrices.h"

double node_angle(const Scene *scene, NodeIndex node) {
  const Node *self = &scene->nodes.items[node];
  return self->angle + self->spin * scene_pose_time(scene);
}

mat4s node_own_turn(const Scene *scene, NodeIndex node) {
  return matrix_turn(node_angle(scene, node), scene->details.items[node].axis);
}

mat4s node_orientation(const Scene *scene, NodeIndex node) {
  mat4s rotation = matrix_euler(scene->details.items[node].rotation);
  return scene->nodes.items[node].turns ? glms_mat4_mul(rotation, node_own_turn(scene, node))
                                        : rotation;
}

mat4s node_local_matrix(const Scene *scene, NodeIndex node) {
  const NodeDetail *detail = &scene->details.items[node];
  if (scene->nodes.items[node].has_matrix) return detail->extra->matrix;
  return matrix_compose(scene->spots.items[node].position, node_orientation(scene, node),
                        detail->scale);
}

mat4s node_world_matrix(const Scene *scene, NodeIndex node) {
  NodeIndex parent = scene->nodes.items[node].parent;
  mat4s local = node_local_matrix(scene, node);
  return parent ? glms_mat4_mul(node_world_matrix(scene, parent), local) : local;
}

// The path has room for the space.
static mat4s extend_path(Scene *scene, uint32_t index) {
  Spaces *spaces = &scene->spaces;
  const Space *space = &spaces->all.items[index];
  if (space_is_on_path(spaces, index)) return spaces->path.items[space->depth].world;
  mat4s world = node_local_matrix(scene, space->node);
  if (index) world = glms_mat4_mul(extend_path(scene, space->parent), world);
  spaces->path.items[space->depth] = (PathStep){index, world};
  spaces->path.count = space->depth + 1;
  return world;
}

mat4s node_world_matrix_cached(Scene *scene, NodeIndex node) {
  Spaces *spaces = &scene->spaces;
  uint32_t index = scene->nodes.items[scene->nodes.items[node].parent].space;
  if (!index || !array_reserve(scene->budget, &spaces->path, spaces->all.items[index].depth + 1))
    return node_world_matrix(scene, node);
  if (spaces->path_time != scene_pose_time(scene)) spaces->path.count = 0;
  spaces->path_time = scene_pose_time(scene);
  return glms_mat4_mul(extend_path(scene, index), node_local_matrix(scene, node));
}
