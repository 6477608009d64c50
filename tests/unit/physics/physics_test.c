// What Bullet must not spoil: the limits of memory and time, and other worlds on other threads.
#include <pthread.h>

#include "base/hash.h"
#include "physics/joint.h"
#include "physics/physics.h"
#include "scene/node/node.h"
#include "scene/node/transform.h"
#include "scene/scene.h"
#include "unit.h"

typedef struct {
  Budget budget;
  Host host;
  int questions_left;  // before the host says to stop
  bool is_interrupted; // then, and not out of time
  Scene *scene;
  Physics *physics;
  Error error;
} Run;

static bool should_stop(void *context, Error *reason) {
  Run *run = context;
  if (run->questions_left-- > 0) return false;
  error_set(reason, FAULT_SCENE, "the host's reason");
  reason->is_timeout = !run->is_interrupted;
  return true;
}

static Body *add(Run *run, NodeKind kind, BodyKind body_kind, vec3s position, float scale) {
  NodeIndex node = node_create(run->scene, kind, (SourceLine){0}, &run->error);
  Body *body = node ? body_require(run->physics, node, &run->error) : NULL;
  if (!body) return NULL;
  Pose pose = {position, VEC3(0, 10 * position.y, 0), VEC3(0, 1, 0), glms_vec3_broadcast(scale)};
  node_set_pose(run->scene, node, &pose);
  return body_set_kind(run->physics, body, body_kind, &run->error) ? body : NULL;
}

// A pile of every shape on a plane that listens, with its top on a joint.
static bool build(Run *run, size_t limit, int count, float spacing) {
  *run = (Run){.budget.limit = limit, .questions_left = INT32_MAX};
  run->host = (Host){run, .should_stop = should_stop};
  run->scene = scene_create(&run->budget, &run->error);
  run->physics = run->scene ? physics_create(run->scene, &run->host, &run->error) : NULL;
  Body *body = run->physics ? add(run, NODE_PLANE, BODY_STATIC, glms_vec3_zero(), 99) : NULL;
  if (body) body_listen(run->physics, body);
  for (int i = 0; body && i < count; i++)
    body = add(run, NODE_CUBE + i % 5, BODY_DYNAMIC, VEC3(0, 0.5F + (float)i * spacing, 0), 1);
  return body && physics_sync(run->physics, &run->error) &&
         (joint_create(run->physics, JOINT_BALL, body, NULL, NULL, VEC3(0, 1, 0)) ||
          budget_exceeded(&run->budget, &run->error));
}

static bool pass(Run *run, double seconds) {
  bool done = physics_begin_frame(run->physics, seconds, &run->error);
  while (done && physics_step_is_due(run->physics)) done = physics_step(run->physics, &run->error);
  return done && physics_show(run->physics, &run->error) &&
         physics_end_frame(run->physics, &run->error);
}

static void finish(Run *run) {
  physics_destroy(run->physics);
  scene_destroy(run->scene);
}

static uint64_t state_of(const Run *run) {
  return hash_bytes(0, run->scene->spots.items, run->scene->spots.count * sizeof(NodeSpot));
}

TEST(any_limit_of_memory_gives_an_error_or_the_same_result_and_leaks_nothing) {
  Run run;
  assert_true(build(&run, SIZE_MAX, 6, 0.9F));
  size_t before_bullet = run.budget.used;
  assert_true(pass(&run, 0.05));
  uint64_t wanted = state_of(&run);
  assert_true(run.budget.used > before_bullet + 50000);
  finish(&run);
  int failures = 0;
  for (size_t limit = before_bullet - 20000;; limit += 1500, failures++) {
    bool is_built = build(&run, limit, 6, 0.9F), done = is_built && pass(&run, 0.05);
    if (done) assert_int_equal(state_of(&run), wanted);
    if (!done) assert_non_null(strstr(run.error.message, "out of memory"));
    if (is_built && !done) { // a script may catch the error, and go on
      run.budget.limit = SIZE_MAX;
      node_remove(run.scene, 2);
      assert_false(pass(&run, 0.05));
    }
    finish(&run);
    assert_int_equal(run.budget.used, 0);
    if (done) break;
  }
  assert_true(failures > 30);
}

TEST(one_long_step_is_stopped_part_way) {
  Run run;
  assert_true(build(&run, SIZE_MAX, 400, 0));
  run.questions_left = 3;
  assert_false(pass(&run, STEP_SECONDS));
  assert_non_null(strstr(run.error.message, "with 400 bodies awake"));
  finish(&run);
  assert_int_equal(run.budget.used, 0);
}

TEST(only_a_timeout_is_blamed_on_the_bodies) {
  Run run;
  assert_true(build(&run, SIZE_MAX, 400, 0));
  run.questions_left = 0;
  run.is_interrupted = true;
  assert_false(pass(&run, STEP_SECONDS));
  assert_string_equal(run.error.message, "the host's reason");
  finish(&run);
}

TEST(endless_short_steps_are_stopped_too) {
  Run run;
  assert_true(build(&run, SIZE_MAX, 1, 0));
  node_remove(run.scene, 1);
  body_set_velocity(run.physics, body_of(run.physics, 2), (Velocity){.angular = VEC3(0, 1, 0)});
  run.questions_left = 3;
  assert_false(pass(&run, 1000));
  assert_non_null(strstr(run.error.message, "with 1 body awake"));
  finish(&run);
}

TEST(it_sleeps_at_rest_and_a_change_that_is_undone_leaves_it_so) {
  Run run;
  assert_true(build(&run, SIZE_MAX, 2, 3) && pass(&run, 2));
  assert_false(run.physics->is_awake);
  vec3s place = run.scene->spots.items[2].position;
  node_set_position(run.scene, 2, VEC3(9, 9, 9));
  node_set_position(run.scene, 2, place);
  uint64_t revision = scene_revision(run.scene);
  assert_true(pass(&run, 0.1));
  assert_false(run.physics->is_awake);
  assert_int_equal(scene_revision(run.scene), revision);
  finish(&run);
}

static void *simulate(void *state) {
  Run run;
  if (build(&run, SIZE_MAX, 12, 1.1F) && pass(&run, 2)) *(uint64_t *)state = state_of(&run);
  finish(&run);
  return NULL;
}

TEST(worlds_on_several_threads_end_as_one_alone_does) {
  uint64_t alone = 0, states[3] = {0};
  pthread_t threads[COUNT_OF(states)];
  simulate(&alone);
  assert_int_not_equal(alone, 0);
  for (size_t i = 0; i < COUNT_OF(states); i++)
    assert_int_equal(pthread_create(&threads[i], NULL, simulate, &states[i]), 0);
  for (size_t i = 0; i < COUNT_OF(states); i++) {
    pthread_join(threads[i], NULL);
    assert_int_equal(states[i], alone);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_limit_of_memory_gives_an_error_or_the_same_result_and_leaks_nothing),
      cmocka_unit_test(one_long_step_is_stopped_part_way),
      cmocka_unit_test(only_a_timeout_is_blamed_on_the_bodies),
      cmocka_unit_test(endless_short_steps_are_stopped_too),
      cmocka_unit_test(it_sleeps_at_rest_and_a_change_that_is_undone_leaves_it_so),
      cmocka_unit_test(worlds_on_several_threads_end_as_one_alone_does),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
