// A crowd comes out the same on any number of threads, down to the order in its batches, also while
// another script wants the same threads.
#include "base/hash.h"
#include "fixture.h"
#include "platform/cores.h"
#include "platform/job.h"

static const char SCRIPT[] =
    "local field, steps = group(), {1, 2.5, -1}\n"
    "for i = 1, 20000 do cube{parent = field, x = i % 150, z = i // 150, data = {v = 0}} end\n"
    "local handler = field:animate(function(c, i, t, dt)\n"
    "  local h = 0\n"
    "  for k = 1, 8 do h = h + math.sin(c.x * k + c.z - t) * steps[(i + k) % 3 + 1] end\n"
    "  c.data.v = c.data.v + h * dt\n"
    "  c.y, c.angle, c.scale, c.color = c.data.v, h, 1 + h / 99, hsv(h * 30)\n"
    "  if i < 3000 then c.visible = h > 0 end\n"
    "  if i == 9000 then c.z = (i * 2000000000000 + 1) % 7 end\n" // this block goes to the loop
    "end)\n"
    "on_update(function() assert(handler.reason:find('2^53', 1, true)) end)\n";

typedef struct {
  Fixture *fixture;
  bool ran;
  uint64_t hash;
} Run;

static Run begin(int helpers) {
  Fixture *fixture = fixture_create();
  fixture->setup.cores = (Cores){helpers, .share = cores_available().share};
  assert_ran(fixture, fixture_load(fixture, SCRIPT));
  return (Run){.fixture = fixture, .ran = true};
}

// With no timer, whose signal is for one thread.
static void play(void *context) {
  Run *run = context;
  Scene *scene = run->fixture->scene;
  for (int frame = 0; frame < 4 && run->ran; frame++) {
    scene->time += 0.25;
    run->ran = script_update(run->fixture->script, 0.25, &run->fixture->error);
    scene_end_frame(scene);
  }
  run->hash = hash_bytes(0, scene->spots.items, scene->spots.count * sizeof(NodeSpot));
  run->hash = hash_bytes(run->hash, &scene->bounds, sizeof scene->bounds);
  for (size_t i = 0; i < scene->batches.count; i++) {
    const Batch *batch = scene->batches.items[i];
    run->hash =
        hash_bytes(run->hash, batch->members.items, batch->members.count * sizeof(NodeIndex));
    run->hash = hash_bytes(run->hash, batch->motions.items, batch->motions.count * sizeof(Motion));
  }
}

TEST(any_number_of_threads_gives_the_same_scene) {
  Run runs[] = {begin(0), begin(3), begin(1), begin(2)};
  play(&runs[0]);
  play(&runs[1]);
  Job *beside = job_start(true, play, &runs[2]);
  play(&runs[3]);
  job_wait(beside);
  for (size_t i = 0; i < COUNT_OF(runs); i++) {
    assert_ran(runs[i].fixture, runs[i].ran);
    assert_true(runs[i].hash == runs[0].hash);
    fixture_destroy(runs[i].fixture);
  }
}

TEST(random_functions_on_threads_agree_with_the_loop) {
  Fixture *fixture = fixture_create();
  fixture->uses_disk = true;
  fixture->time_limit = 200000;
  fixture->setup.path = FIXTURES "/../api/animate_test.lua";
  fixture->setup.arguments = (const char *[]){"6", "2", "800"};
  fixture->setup.argument_count = 3;
  fixture->setup.cores = (Cores){3, .share = cores_available().share, .shares_little = true};
  assert_ran(fixture, fixture_load(fixture, NULL) && fixture_step(fixture, 0.25, 3));
  assert_true(fixture->script_output.ui.animations.compiled > 800);
  fixture_destroy(fixture);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_number_of_threads_gives_the_same_scene),
      cmocka_unit_test(random_functions_on_threads_agree_with_the_loop),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
