#include "yard.h"

#include "scene/hierarchy.h"
#include "scene/transform.h"

int yard_open(void **state) {
  Yard *yard = *state = memory_zeroed(NULL, sizeof *yard);
  yard->budget.limit = 256 * MEBIBYTE;
  yard->scene = scene_create(&yard->budget, &yard->error);
  yard->seed = 7;
  return 0;
}

int yard_close(void **state) {
  Yard *yard = *state;
  scene_destroy(yard->scene);
  size_t unpaid = yard->budget.used;
  memory_free(yard);
  return unpaid == 0 ? 0 : -1;
}

NodeIndex yard_add(Yard *yard, NodeKind kind, NodeIndex parent, vec3s position) {
  NodeIndex node = node_create(yard->scene, kind, (Source){0}, &yard->error);
  assert_true(node && node_set_parent(yard->scene, node, parent, &yard->error));
  node_move(yard->scene, node, position);
  return node;
}

vec3s yard_vector(Yard *yard, float low, float high) {
  vec3s vector;
  for (int i = 0; i < 3; i++) vector.raw[i] = random_between(&yard->seed, low, high);
  return vector;
}

void yard_shuffle_pose(Yard *yard, NodeIndex node, bool uneven) {
  Pose pose;
  pose.position = yard_vector(yard, -3, 3);
  pose.rotation = yard_vector(yard, -180, 180);
  pose.axis = yard_vector(yard, 0.1F, 1);
  pose.scale = yard_vector(yard, 0.6F, 1.4F);
  if (!uneven) pose.scale = glms_vec3_broadcast(pose.scale.x);
  if (random_below(&yard->seed, 4) == 0) pose.scale.y *= -1;
  node_set_pose(yard->scene, node, &pose);
  if (random_below(&yard->seed, 2)) node_set_angle(yard->scene, node, pose.rotation.x * 3);
  if (random_below(&yard->seed, 3) == 0) node_set_spin(yard->scene, node, pose.rotation.y);
}

NodeIndex yard_any_node(Yard *yard) {
  NodeIndex node = random_below(&yard->seed, (uint32_t)yard->scene->nodes.count);
  return yard->scene->nodes.items[node].serial ? node : NODE_ROOT;
}

void assert_vectors_near(vec3s got, vec3s wanted, float within) {
  if (!(glms_vec3_distance(got, wanted) <= within))
    fail_msg("(%g, %g, %g), not (%g, %g, %g)", got.x, got.y, got.z, wanted.x, wanted.y, wanted.z);
}

void assert_matrices_near(mat4s got, mat4s wanted, float within) {
  for (int i = 0; i < 4; i++)
    assert_vectors_near(glms_vec3(got.col[i]), glms_vec3(wanted.col[i]), within);
}
