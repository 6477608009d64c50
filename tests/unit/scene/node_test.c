#include "scene/hierarchy.h"
#include "scene/transform.h"
#include "yard.h"

TEST(an_id_never_comes_to_mean_another_node) {
  Yard *yard = *state;
  NodeIndex parent = yard_add(yard, NODE_GROUP, NODE_ROOT, glms_vec3_zero());
  NodeIndex child = yard_add(yard, NODE_CUBE, parent, glms_vec3_zero());
  NodeId id = node_id(yard->scene, child);
  assert_int_equal(node_from_id(yard->scene, id), child);
  node_remove(yard->scene, parent);
  assert_int_equal(yard->scene->node_count, 0);
  for (int i = 0; i < 2; i++) yard_add(yard, NODE_CUBE, NODE_ROOT, glms_vec3_zero());
  assert_int_equal(yard->scene->nodes.count, 3);
  assert_int_equal(node_from_id(yard->scene, id), NODE_ROOT);
}

TEST(children_stay_in_the_order_in_which_they_came) {
  Yard *yard = *state;
  NodeIndex parent = yard_add(yard, NODE_GROUP, NODE_ROOT, glms_vec3_zero()), nodes[6];
  for (int i = 0; i < 5; i++) nodes[i] = yard_add(yard, NODE_CUBE, parent, glms_vec3_zero());
  for (int i = 0; i < 5; i += 2) node_remove(yard->scene, nodes[i]);
  nodes[5] = yard_add(yard, NODE_CUBE, parent, glms_vec3_zero());
  NodeIndex node = parent;
  for (int i = 1; i < 6; i += 2)
    assert_int_equal(node = node_next_under(yard->scene, parent, node), nodes[i]);
  assert_int_equal(node_next_under(yard->scene, parent, node), NODE_ROOT);
}

TEST(cycles_and_too_many_parents_are_refused) {
  Yard *yard = *state;
  NodeIndex top = yard_add(yard, NODE_GROUP, NODE_ROOT, glms_vec3_zero()), bottom = top;
  for (int i = 0; i < NODE_DEPTH_LIMIT; i++)
    bottom = yard_add(yard, NODE_GROUP, bottom, VEC3(1, 0, 0));
  NodeIndex other = yard_add(yard, NODE_GROUP, NODE_ROOT, glms_vec3_zero());
  assert_false(node_set_parent(yard->scene, top, bottom, &yard->error));
  assert_contains(yard->error.message, "inside itself");
  assert_false(node_set_parent(yard->scene, other, other, &yard->error));
  assert_false(node_set_parent(yard->scene, other, bottom, &yard->error));
  assert_contains(yard->error.message, "1000 deep");
  assert_false(node_set_parent(yard->scene, top, other, &yard->error));
  node_remove(yard->scene, bottom);
  assert_true(node_set_parent(yard->scene, top, other, &yard->error));
}

TEST(a_name_passes_to_the_next_that_has_it) {
  Yard *yard = *state;
  NodeIndex nodes[3];
  for (int i = 0; i < 3; i++) {
    nodes[i] = yard_add(yard, NODE_CUBE, NODE_ROOT, glms_vec3_zero());
    assert_true(node_set_name(yard->scene, nodes[i], "same", &yard->error));
  }
  assert_int_equal(node_find(yard->scene, "same"), nodes[0]);
  node_remove(yard->scene, nodes[0]);
  assert_true(node_set_name(yard->scene, nodes[1], "other", &yard->error));
  assert_int_equal(node_find(yard->scene, "same"), nodes[2]);
  assert_int_equal(node_find(yard->scene, "other"), nodes[1]);
  node_remove(yard->scene, nodes[2]);
  assert_int_equal(node_find(yard->scene, "same"), NODE_ROOT);
}

static NodeIndex one_of_each_kind(Yard *yard) {
  NodeIndex top = yard_add(yard, NODE_GROUP, NODE_ROOT, VEC3(1, 2, 3));
  for (NodeKind kind = 0; kind < NODE_KIND_COUNT; kind++) {
    NodeIndex node = yard_add(yard, kind, top, glms_vec3_zero());
    yard_shuffle_pose(yard, node, true);
    assert_true(node_set_name(yard->scene, node, NODE_KIND_NAMES[kind], &yard->error));
  }
  return top;
}

TEST(a_clone_is_whole_or_leaves_nothing_whatever_the_memory) {
  Yard *yard = *state;
  Scene *scene = yard->scene;
  NodeIndex top = one_of_each_kind(yard), copy = NODE_ROOT;
  size_t count = scene->node_count;
  for (size_t room = 0; !copy; room += 40) {
    assert_int_equal(scene->node_count, count);
    yard->budget.limit = yard->budget.used + room;
    copy = node_clone(scene, top, (Source){0}, &yard->error);
    if (!copy) assert_contains(yard->error.message, "memory");
  }
  NodeIndex twin = copy;
  for (NodeIndex node = top; node; node = node_next_under(scene, top, node)) {
    assert_matrices_near(node_world_matrix(scene, twin), node_world_matrix(scene, node), 0);
    assert_ptr_equal(node_mesh(scene, twin), node_mesh(scene, node));
    twin = node_next_under(scene, copy, twin);
  }
  assert_int_equal(scene->lights.count, 2);
}

TEST(a_material_lives_while_a_node_wears_it) {
  Yard *yard = *state;
  Scene *scene = yard->scene;
  NodeIndex node = yard_add(yard, NODE_CUBE, NODE_ROOT, glms_vec3_zero());
  size_t before = scene->resources.count;
  for (int i = 0; i < 50; i++) {
    Material *material = material_create(scene, &yard->error);
    assert_true(node_set_material(scene, node, material, &yard->error));
    resource_release(material);
    scene_end_frame(scene);
    assert_ptr_equal(node_material(scene, node), material);
    assert_int_equal(scene->resources.count, before + 1);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      YARD_TEST(an_id_never_comes_to_mean_another_node),
      YARD_TEST(children_stay_in_the_order_in_which_they_came),
      YARD_TEST(cycles_and_too_many_parents_are_refused),
      YARD_TEST(a_name_passes_to_the_next_that_has_it),
      YARD_TEST(a_clone_is_whole_or_leaves_nothing_whatever_the_memory),
      YARD_TEST(a_material_lives_while_a_node_wears_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
