// Batches are only a fast way: whatever is done to a scene, they must agree with the plain one.
#include "scene/batch.h"
#include "scene/hierarchy.h"
#include "scene/picking.h"
#include "scene/transform.h"
#include "yard.h"

// What the vertex shader makes of a node's records.
static mat4s matrix_from_records(const Scene *scene, NodeIndex node) {
  const Node *self = &scene->nodes.items[node];
  Placement placement = batch_placement(scene, node);
  Motion motion = self->batch->motions.items[self->slot];
  double whole = floor(scene->time);
  double turns =
      (motion.phase + motion.rate * (uint32_t)whole) / 0x1p32 + motion.spin * (scene->time - whole);
  mat4s basis = glms_mat4_transpose(
      (mat4s){.col = {placement.rows[0], placement.rows[1], placement.rows[2], VEC4(0, 0, 0, 1)}});
  mat4s local = glms_mat4_mul(glms_rotate_make((float)(2 * M_PI * turns), placement.axis), basis);
  local.col[3] = basis.col[3];
  return glms_mat4_mul(scene->spaces.all.items[(size_t)placement.space].world, local);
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
    assert_int_equal(shown, !batch->look.hidden && !space_around(scene, node)->hidden);
    if (!shown) continue;
    mat4s world = node_world_matrix(scene, node);
    assert_matrices_near(matrix_from_records(scene, node), world, 2e-3F);
    Box box = box_transform(batch->look.mesh->geometry->bounds, world);
    assert_holds(batch->chunks.items[self->slot / CHUNK_SIZE].bounds, box);
    assert_holds(batch->blocks.items[self->slot / BLOCK_SIZE].bounds, box);
    assert_holds(scene->bounds, box);
    if (batch->space != SPACE_MIXED)
      assert_int_equal(batch->space, scene->nodes.items[self->parent].space);
  }
}

static void do_something(Yard *yard, const NodeIndex groups[3]) {
  Scene *scene = yard->scene;
  NodeIndex node = yard_any_node(yard), group = groups[random_below(&yard->seed, 3)];
  bool lasting = node == NODE_ROOT || node == groups[0] || node == groups[1] || node == groups[2];
  Error *error = &yard->error;
  switch (random_below(&yard->seed, lasting ? 4 : 12)) {
  case 0: yard_shuffle_pose(yard, yard_add(yard, NODE_CUBE, node, glms_vec3_zero()), true); break;
  case 1:
  case 2: yard_add(yard, NODE_CUBE, group, yard_vector(yard, -30, 30)); break;
  case 3:
    yard_shuffle_pose(yard, random_below(&yard->seed, 30) || lasting ? group : node, true);
    break;
  case 4: yard_shuffle_pose(yard, node, true); break;
  case 5: node_remove(scene, node); break;
  case 6: node_set_parent(scene, node, yard_any_node(yard), error); break;
  case 7: node_set_visible(scene, node, random_below(&yard->seed, 3), error); break;
  case 8:
    node_set_color(scene, node, (Color){1, 0, 0, random_below(&yard->seed, 4) ? 1 : 0.5F}, error);
    break;
  case 9: node_set_matrix(scene, node, glms_translate_make(yard_vector(yard, -9, 9)), error); break;
  case 10: node_set_angle(scene, node, random_between(&yard->seed, -1e5F, 1e5F)); break;
  default: node_clone(scene, node, (Source){0}, error); break;
  }
}

TEST(records_and_bounds_stay_true_whatever_happens) {
  Yard *yard = *state;
  NodeIndex groups[3] = {yard_add(yard, NODE_GROUP, NODE_ROOT, glms_vec3_zero())};
  groups[1] = yard_add(yard, NODE_GROUP, groups[0], glms_vec3_zero());
  groups[2] = yard_add(yard, NODE_GROUP, NODE_ROOT, glms_vec3_zero());
  yard->scene->started = true;
  for (int frame = 0; frame < 400; frame++) {
    for (int i = frame % 50 ? 3 : 300; i > 0; i--) do_something(yard, groups);
    yard->scene->time += frame == 200 ? 86400 : 0.03;
    scene_end_frame(yard->scene);
    assert_batches_are_true(yard->scene);
  }
  assert_in_range(yard->scene->node_count, 500, 5000);
}

static Batch *scatter(Yard *yard, NodeIndex parent, int count) {
  NodeIndex node = NODE_ROOT;
  for (int i = 0; i < count; i++)
    node = yard_add(yard, NODE_CUBE, parent, yard_vector(yard, -100, 100));
  scene_end_frame(yard->scene);
  return yard->scene->nodes.items[node].batch;
}

// As the renderer would clear them.
static size_t take_stale_chunks(Batch *batch) {
  size_t count = 0;
  for (size_t i = 0; i < batch->chunks.count; i++) {
    count += batch->chunks.items[i].stale != 0;
    batch->chunks.items[i].stale = 0;
  }
  return count;
}

TEST(a_change_marks_only_what_it_changed) {
  Yard *yard = *state;
  Scene *scene = yard->scene;
  NodeIndex group = yard_add(yard, NODE_GROUP, NODE_ROOT, glms_vec3_zero());
  Batch *batch = scatter(yard, group, 20000);
  take_stale_chunks(batch);
  size_t used = yard->budget.used;
  node_move(scene, group, VEC3(1000, 0, 0));
  assert_int_equal(take_stale_chunks(batch), 0);
  scene_end_frame(scene);
  assert_int_equal(take_stale_chunks(batch), 0);
  assert_true(scene->bounds.min.x > 890);
  node_move(scene, batch->members.items[777], VEC3(1, 0, 0));
  scene_end_frame(scene);
  assert_int_equal(take_stale_chunks(batch), 1);
  assert_int_equal(yard->budget.used, used);
}

TEST(nodes_made_in_any_order_end_up_among_their_neighbours) {
  Yard *yard = *state;
  Batch *batch = scatter(yard, NODE_ROOT, 40000);
  Frustum small = frustum_of(glms_ortho(40, 50, 40, 50, 40, 50));
  size_t seen = 0;
  for (size_t i = 0; i < batch->chunks.count; i++)
    seen += frustum_overlap(&small, batch->chunks.items[i].bounds) != OUTSIDE;
  assert_in_range(seen, 1, batch->chunks.count / 25);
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
  Yard *yard = *state;
  Scene *scene = yard->scene;
  for (int i = 0; i < 400; i++) {
    NodeIndex parent = i % 3 ? NODE_ROOT : yard_any_node(yard);
    NodeIndex node = yard_add(yard, NODE_CUBE, parent, glms_vec3_zero());
    yard_shuffle_pose(yard, node, true);
    if (!parent) node_move(scene, node, yard_vector(yard, -6, 6));
  }
  scene->started = true;
  int hits = 0;
  for (int i = 0; i < 200; i++) {
    scene->time += 0.1;
    Ray ray = {.origin = yard_vector(yard, -5, 5)};
    ray.direction = glms_vec3_normalize(yard_vector(yard, -1, 1));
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
  Yard *yard = *state;
  NodeIndex node = yard_add(yard, NODE_CUBE, NODE_ROOT, glms_vec3_zero());
  const vec3s scales[] = {{{1, 1, 1}}, {{1, 1, 0}}, {{1e-5F, 1e-5F, 1e-5F}}, {{-1e5F, 1e5F, 1e5F}}};
  for (size_t i = 0; i < COUNT_OF(scales); i++) {
    node_set_pose(yard->scene, node, &(Pose){.axis = VEC3(0, 1, 0), .scale = scales[i]});
    Hit hit;
    assert_true(
        scene_raycast(yard->scene, (Ray){VEC3(0, 0, 3 * scales[i].y), VEC3(0, 0, -7)}, &hit));
    assert_vectors_near(hit.point, VEC3(0, 0, scales[i].z / 2), 1e-5F * scales[i].y);
    assert_vectors_near(hit.normal, VEC3(0, 0, 1), 1e-6F);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      YARD_TEST(records_and_bounds_stay_true_whatever_happens),
      YARD_TEST(a_change_marks_only_what_it_changed),
      YARD_TEST(nodes_made_in_any_order_end_up_among_their_neighbours),
      YARD_TEST(a_ray_hits_what_trying_every_cube_finds),
      YARD_TEST(rays_hit_flat_and_tiny_things_and_the_seams_between_triangles),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
