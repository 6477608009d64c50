#include "fixture.h"
#include "scene/node/appearance.h"
#include "scene/node/hierarchy.h"
#include "scene/node/matrices.h"
#include "scene/node/node.h"
#include "scene/node/transform.h"

TEST(the_local_matrix_is_what_cglm_makes_of_the_same_steps) {
  Fixture *fixture = *state;
  NodeIndex node = fixture_add(fixture, NODE_CUBE, NODE_ROOT, glms_vec3_zero());
  for (int i = 0; i < 200; i++) {
    fixture_shuffle_pose(fixture, node, true);
    Pose pose = node_pose(fixture->scene, node);
    mat4s wanted = glms_mat4_mul(glms_translate_make(pose.position),
                                 glms_euler_yxz(glms_vec3_scale(pose.rotation, GLM_PIf / 180)));
    wanted = glms_rotate(wanted, glm_rad((float)node_angle(fixture->scene, node)), pose.axis);
    assert_matrices_near(node_local_matrix(fixture->scene, node), glms_scale(wanted, pose.scale),
                         1e-4F);
  }
}

TEST(euler_angles_come_back_at_the_poles_too) {
  Fixture *fixture = *state;
  const float pitches[] = {0, 37, 90, -90, 89.9999F, -89.99F, 180};
  for (int i = 0; i < 700; i++) {
    vec3s angles = fixture_vector(fixture, -180, 180);
    angles.x = pitches[i % COUNT_OF(pitches)];
    mat4s rotation = matrix_euler(angles);
    assert_matrices_near(matrix_euler(matrix_to_euler(rotation)), rotation, 1e-5F);
  }
}

TEST(a_change_of_spin_does_not_make_the_angle_jump) {
  Fixture *fixture = *state;
  Scene *scene = fixture->scene;
  NodeIndex node = fixture_add(fixture, NODE_CUBE, NODE_ROOT, glms_vec3_zero());
  scene->time = 4; // a reload's top level still sets the angle at t = 0
  node_set_angle(scene, node, 10);
  node_set_spin(scene, node, 20);
  scene->started = true;
  assert_float_equal(node_angle(scene, node), 90, 1e-9);
  node_set_spin(scene, node, -5);
  scene->time = 6;
  assert_float_equal(node_angle(scene, node), 80, 1e-9);
}

TEST(a_matrix_overrides_the_pose_until_that_is_set_again) {
  Fixture *fixture = *state;
  Scene *scene = fixture->scene;
  NodeIndex node = fixture_add(fixture, NODE_CUBE, NODE_ROOT, VEC3(1, 2, 3));
  assert_true(node_set_matrix(scene, node, glms_translate_make(VEC3(9, 0, 0)), &fixture->error));
  assert_vectors_near(glms_vec3(node_world_matrix(scene, node).col[3]), VEC3(9, 0, 0), 0);
  node_set_angle(scene, node, 0);
  assert_vectors_near(glms_vec3(node_world_matrix(scene, node).col[3]), VEC3(1, 2, 3), 0);
  assert_false(node_set_matrix(scene, node, glms_perspective(1, 1, 1, 9), &fixture->error));
}

TEST(attaching_moves_nothing_whatever_the_parents) {
  Fixture *fixture = *state;
  for (int i = 0; i < 300; i++) {
    NodeIndex from = fixture_add(fixture, NODE_GROUP, NODE_ROOT, glms_vec3_zero());
    NodeIndex to = fixture_add(fixture, NODE_GROUP, NODE_ROOT, glms_vec3_zero());
    NodeIndex node = fixture_add(fixture, NODE_CUBE, from, glms_vec3_zero());
    bool uneven = i % 2;
    fixture_shuffle_pose(fixture, from, uneven);
    fixture_shuffle_pose(fixture, to, uneven);
    fixture_shuffle_pose(fixture, node, true);
    mat4s before = node_world_matrix(fixture->scene, node);
    assert_true(node_attach(fixture->scene, node, to, &fixture->error));
    assert_matrices_near(node_world_matrix(fixture->scene, node), before, 1e-4F);
    if (!uneven) assert_false(fixture->scene->nodes.items[node].has_matrix);
  }
}

TEST(quarter_turns_never_drift) {
  Fixture *fixture = *state;
  NodeIndex node = fixture_add(fixture, NODE_CUBE, NODE_ROOT, VEC3(1, 1, 0));
  for (int i = 0; i < 3000; i++) { // x then y comes round in three
    NodeIndex layer = fixture_add(fixture, NODE_GROUP, NODE_ROOT, glms_vec3_zero());
    assert_true(node_attach(fixture->scene, node, layer, &fixture->error));
    node_rotate(fixture->scene, layer, 90, i % 2 ? VEC3(0, 1, 0) : VEC3(1, 0, 0));
    assert_true(node_attach(fixture->scene, node, NODE_ROOT, &fixture->error));
    node_remove(fixture->scene, layer);
  }
  assert_matrices_near(node_world_matrix(fixture->scene, node), glms_translate_make(VEC3(1, 1, 0)),
                       0);
}

TEST(look_at_aims_minus_z_under_any_parent) {
  Fixture *fixture = *state;
  NodeIndex parent = fixture_add(fixture, NODE_GROUP, NODE_ROOT, glms_vec3_zero());
  NodeIndex node = fixture_add(fixture, NODE_CUBE, parent, glms_vec3_zero());
  for (int i = 0; i < 200; i++) {
    fixture_shuffle_pose(fixture, parent, true);
    fixture_shuffle_pose(fixture, node, true);
    vec3s point = fixture_vector(fixture, 10, 20);
    node_look_at(fixture->scene, node, point);
    mat4s world = node_world_matrix(fixture->scene, node);
    assert_vectors_near(glms_vec3_normalize(matrix_direction(world, VEC3(0, 0, -1))),
                        glms_vec3_normalize(glms_vec3_sub(point, glms_vec3(world.col[3]))), 1e-4F);
  }
}

TEST(bounds_fit_turned_shapes_and_leave_out_grids_and_the_hidden) {
  Fixture *fixture = *state;
  Scene *scene = fixture->scene;
  fixture_add(fixture, NODE_GRID, NODE_ROOT, glms_vec3_zero());
  assert_vectors_near(node_bounds(scene, NODE_ROOT).max, VEC3(5, 0, 5), 0);
  node_rotate(scene, fixture_add(fixture, NODE_SPHERE, NODE_ROOT, VEC3(2, 0, 0)), 40,
              VEC3(1, 2, 3));
  NodeIndex far = fixture_add(fixture, NODE_CUBE, NODE_ROOT, VEC3(50, 0, 0));
  assert_true(node_set_visible(scene, far, false, &fixture->error));
  assert_vectors_near(node_bounds(scene, NODE_ROOT).max, VEC3(2.5F, 0.5F, 0.5F), 0.01F);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCENE_TEST(the_local_matrix_is_what_cglm_makes_of_the_same_steps),
      SCENE_TEST(euler_angles_come_back_at_the_poles_too),
      SCENE_TEST(a_change_of_spin_does_not_make_the_angle_jump),
      SCENE_TEST(a_matrix_overrides_the_pose_until_that_is_set_again),
      SCENE_TEST(attaching_moves_nothing_whatever_the_parents),
      SCENE_TEST(quarter_turns_never_drift),
      SCENE_TEST(look_at_aims_minus_z_under_any_parent),
      SCENE_TEST(bounds_fit_turned_shapes_and_leave_out_grids_and_the_hidden),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
