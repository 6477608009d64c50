// Batches are only a fast way: whatever is done to a scene, they must agree with the plain one.
#include "fixture.h"
#include "scene/batch/batch.h"
#include "scene/node/appearance.h"
#include "scene/node/hierarchy.h"
#include "scene/node/node.h"
#include "scene/node/transform.h"
#include "scene/picking.h"

// What the vertex shader makes of a node's records.
static mat4s matrix_from_records(const Scene *scene, NodeIndex node) {
  const Node *self = &scene->nodes.items[node];
  Placement placement;
  batch_placements(scene, self->batch, (Span){self->slot, self->slot + 1U}, &placement);
  Basis own = batch_basis(scene, node);
  Motion motion = self->batch->motions.items[self->slot];
  double whole = floor(scene->time);
  double turns =
      (motion.phase + motion.rate * (uint32_t)whole) / 0x1p32 + motion.spin * (scene->time - whole);
  mat4s basis = glms_mat4_transpose(
      (mat4s){.col = {own.rows[0], own.rows[1], own.rows[2], VEC4(0, 0, 0, 1)}});
  mat4s local =
      glms_mat4_mul(glms_rotate_make((float)(2 * M_PI * turns), glms_vec3(basis.col[3])), basis);
  local.col[3] = glms_vec4(placement.position, 1);
  return glms_mat4_mul(scene->spaces.all.items[motion.space].world, local);
}

static void assert_holds(Box outer, Box inner) {
  Box both = box_union(outer, inner);
  assert_vectors_near(both.min, outer.min, 1e-3F);
  assert_vectors_near(both.max, outer.max, 1e-3F);
}

static void assert_batches_are_true(const Scene *scene) {
  for (NodeIndex node = 1; node < scene->nodes.count; node++) {
    const Node *self = &scene->nodes.items[node];
    const Batch *batch = self->batch;
    if (!batch) continue;
    assert_int_equal(batch->members.items[self->slot], node);
    bool shown = node_is_shown(scene, node);
    assert_int_equal(shown, !batch->appearance.hidden && !node_parent_space(scene, node)->hidden);
    if (!shown) continue;
    mat4s world = node_world_matrix(scene, node);
    assert_matrices_near(matrix_from_records(scene, node), world, 2e-3F);
    Box box = box_transform(batch->appearance.mesh->geometry->bounds, world);
    assert_holds(batch->clusters.items[self->slot / CLUSTER_SIZE].bounds, box);
    assert_holds(batch->regions.items[self->slot / REGION_SIZE].bounds, box);
    assert_holds(scene->bounds, box);
    if (batch->space != SPACE_MIXED)
      assert_int_equal(batch->space, scene->nodes.items[self->parent].space);
  }
}

static void do_something(Fixture *fixture, const NodeIndex groups[3]) {
  Scene *scene = fixture->scene;
  NodeIndex node = fixture_any_node(fixture), group = groups[random_below(&fixture->seed, 3)];
  bool lasting = node == NODE_ROOT || node == groups[0] || node == groups[1] || node == groups[2];
  Error *error = &fixture->error;
  switch (random_below(&fixture->seed, lasting ? 4 : 14)) {
  case 0:
    fixture_shuffle_pose(fixture, fixture_add(fixture, NODE_CUBE, node, glms_vec3_zero()), true);
    break;
  case 1:
  case 2: fixture_add(fixture, NODE_CUBE, group, fixture_vector(fixture, -30, 30)); break;
  case 3:
    fixture_shuffle_pose(fixture, random_below(&fixture->seed, 30) || lasting ? group : node, true);
    break;
  case 4: fixture_shuffle_pose(fixture, node, true); break;
  case 5: node_remove(scene, node); break;
  case 6: node_set_parent(scene, node, fixture_any_node(fixture), error); break;
  case 7: node_set_visible(scene, node, random_below(&fixture->seed, 3), error); break;
  case 8:
    node_set_color(scene, node, (Color){1, 0, 0, random_below(&fixture->seed, 4) ? 1 : 0.5F},
                   error);
    break;
  case 9:
    node_set_matrix(scene, node, glms_translate_make(fixture_vector(fixture, -9, 9)), error);
    break;
  case 10: node_set_angle(scene, node, random_between(&fixture->seed, -1e5F, 1e5F)); break;
  case 11:
  case 12: node_set_position(scene, node, fixture_vector(fixture, -30, 30)); break;
  default: node_clone(scene, node, (SourceLine){0}, error); break;
  }
}

TEST(records_and_bounds_stay_true_whatever_happens) {
  Fixture *fixture = *state;
  NodeIndex groups[3] = {fixture_add(fixture, NODE_GROUP, NODE_ROOT, glms_vec3_zero())};
  groups[1] = fixture_add(fixture, NODE_GROUP, groups[0], glms_vec3_zero());
  groups[2] = fixture_add(fixture, NODE_GROUP, NODE_ROOT, glms_vec3_zero());
  fixture->scene->started = true;
  for (int frame = 0; frame < 400; frame++) {
    for (int i = frame % 50 ? 3 : 300; i > 0; i--) do_something(fixture, groups);
    fixture->scene->time += frame == 200 ? 86400 : 0.03;
    scene_end_frame(fixture->scene);
    assert_batches_are_true(fixture->scene);
  }
  assert_in_range(fixture->scene->node_count, 500, 5000);
}

static Batch *scatter(Fixture *fixture, NodeIndex parent, int count) {
  NodeIndex node = NODE_ROOT;
  for (int i = 0; i < count; i++)
    node = fixture_add(fixture, NODE_CUBE, parent, fixture_vector(fixture, -100, 100));
  scene_end_frame(fixture->scene);
  return fixture->scene->nodes.items[node].batch;
}

// How many clusters a renderer would upload that last saw the batch at version `seen`.
static size_t count_changed_clusters(const Batch *batch, uint64_t seen) {
  size_t count = 0;
  for (size_t i = 0; i < batch->clusters.count; i++) {
    const uint64_t *versions = batch->clusters.items[i].versions;
    count += versions[RECORD_PLACEMENT] > seen || versions[RECORD_MOTION] > seen ||
             versions[RECORD_BASIS] > seen;
  }
  return count;
}

TEST(a_change_marks_only_what_it_changed) {
  Fixture *fixture = *state;
  Scene *scene = fixture->scene;
  NodeIndex group = fixture_add(fixture, NODE_GROUP, NODE_ROOT, glms_vec3_zero());
  Batch *batch = scatter(fixture, group, 20000);
  uint64_t seen = batch->last_version;
  size_t used = fixture->budget.used;
  node_move(scene, group, VEC3(1000, 0, 0));
  assert_int_equal(count_changed_clusters(batch, seen), 0);
  scene_end_frame(scene);
  assert_int_equal(count_changed_clusters(batch, seen), 0);
  assert_true(scene->bounds.min.x > 890);
  node_move(scene, batch->members.items[777], VEC3(1, 0, 0));
  scene_end_frame(scene);
  assert_int_equal(count_changed_clusters(batch, seen), 1);
  assert_int_equal(fixture->budget.used, used);
}

TEST(nodes_made_in_any_order_end_up_among_their_neighbours) {
  Fixture *fixture = *state;
  Batch *batch = scatter(fixture, NODE_ROOT, 40000);
  Frustum small = frustum_of(glms_ortho(40, 50, 40, 50, 40, 50));
  size_t seen = 0;
  for (size_t i = 0; i < batch->clusters.count; i++)
    seen += frustum_overlap(&small, batch->clusters.items[i].bounds) != OUTSIDE;
  assert_in_range(seen, 1, batch->clusters.count / 25);
}

// By slabs in the cube's own space, sharing nothing with the picker.
static float distance_to_cube(mat4s world, Ray ray) {
  mat4s inverse = glms_mat4_inv(world);
  vec3s origin = matrix_point(inverse, ray.origin),
        direction = matrix_direction(inverse, ray.direction);
  float enter = -INFINITY, leave = INFINITY;
  for (int i = 0; i < 3; i++) {
    float side = copysignf(0.5F, direction.raw[i]);
    enter = fmaxf(enter, (-side - origin.raw[i]) / direction.raw[i]);
    leave = fminf(leave, (side - origin.raw[i]) / direction.raw[i]);
  }
  return enter > 0 && enter < leave ? enter : INFINITY;
}

TEST(a_ray_hits_what_trying_every_cube_finds) {
  Fixture *fixture = *state;
  Scene *scene = fixture->scene;
  for (int i = 0; i < 400; i++) {
    NodeIndex parent = i % 3 ? NODE_ROOT : fixture_any_node(fixture);
    NodeIndex node = fixture_add(fixture, NODE_CUBE, parent, glms_vec3_zero());
    fixture_shuffle_pose(fixture, node, true);
    if (!parent) node_move(scene, node, fixture_vector(fixture, -6, 6));
  }
  scene->started = true;
  int hits = 0;
  for (int i = 0; i < 200; i++) {
    scene->time += 0.1;
    Ray ray = {.origin = fixture_vector(fixture, -5, 5)};
    ray.direction = glms_vec3_normalize(fixture_vector(fixture, -1, 1));
    float nearest = INFINITY;
    for (NodeIndex node = 1; node < scene->nodes.count; node++)
      nearest = fminf(nearest, distance_to_cube(node_world_matrix(scene, node), ray));
    Hit hit;
    assert_int_equal(scene_raycast(scene, ray, &hit), isfinite(nearest) != 0);
    if (!isfinite(nearest)) continue;
    assert_float_equal(hit.distance, nearest, 1e-3);
    assert_true(glms_vec3_dot(hit.normal, ray.direction) < 0);
    hits++;
  }
  assert_in_range(hits, 50, 195);
}

TEST(rays_hit_flat_and_tiny_things_and_the_seams_between_triangles) {
  Fixture *fixture = *state;
  NodeIndex node = fixture_add(fixture, NODE_CUBE, NODE_ROOT, glms_vec3_zero());
  const vec3s scales[] = {{{1, 1, 1}}, {{1, 1, 0}}, {{1e-5F, 1e-5F, 1e-5F}}, {{-1e5F, 1e5F, 1e5F}}};
  for (size_t i = 0; i < COUNT_OF(scales); i++) {
    node_set_pose(fixture->scene, node, &(Pose){.axis = VEC3(0, 1, 0), .scale = scales[i]});
    Hit hit;
    assert_true(
        scene_raycast(fixture->scene, (Ray){VEC3(0, 0, 3 * scales[i].y), VEC3(0, 0, -7)}, &hit));
    assert_vectors_near(hit.point, VEC3(0, 0, scales[i].z / 2), 1e-5F * scales[i].y);
    assert_vectors_near(hit.normal, VEC3(0, 0, 1), 1e-6F);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCENE_TEST(records_and_bounds_stay_true_whatever_happens),
      SCENE_TEST(a_change_marks_only_what_it_changed),
      SCENE_TEST(nodes_made_in_any_order_end_up_among_their_neighbours),
      SCENE_TEST(a_ray_hits_what_trying_every_cube_finds),
      SCENE_TEST(rays_hit_flat_and_tiny_things_and_the_seams_between_triangles),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
