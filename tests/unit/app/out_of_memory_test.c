// Memory runs out at each point in turn. That must give an error or the right picture, leak
// nothing, and leave a program that works again once there is memory.
#include "fixture.h"
#include "heap.h"
#include "platform/window.h"

#define MAIN_FILE "dofile('" FIXTURES "/whole/main.lua') -- %s"

// Lua collects and asks again after one refusal, so it takes two to reach its callers.
static const int64_t SHORTAGES[] = {1, 2, INT64_MAX};

static const Event INPUT[] = {
    {EVENT_KEY_DOWN, .press.key = KEY_SPACE}, {EVENT_KEY_UP, .press.key = KEY_SPACE},
    {EVENT_MOVE, .x = 150, .y = 110},         {EVENT_BUTTON_DOWN, .button = BUTTON_LEFT},
    {EVENT_BUTTON_UP, .button = BUTTON_LEFT}, {EVENT_KEY_DOWN, .press.key = KEY_F(1)},
    {EVENT_KEY_DOWN, .press.key = KEY_F(2)},  {EVENT_KEY_DOWN, .press.key = KEY_F(3)},
};

// Without memory the watcher may not hear of a save, so this does not rely on it.
static bool take_load(Fixture *fixture) {
  fixture_poll(fixture);
  if (fixture->viewer.reloader.pending) fixture_await_load(fixture);
  if (fixture->viewer.reloader.failed) fixture->error = fixture->viewer.reloader.error;
  return !fixture->viewer.reloader.failed;
}

static bool play(Fixture *fixture) {
  if (!array_reserve(NULL, &fixture->viewer.events, COUNT_OF(INPUT)))
    return budget_exceeded(NULL, &fixture->error);
  memcpy(fixture->viewer.events.items, INPUT, sizeof INPUT);
  fixture->viewer.events.count = COUNT_OF(INPUT);
  fixture->viewer.shows_hud = true;
  bool done = fixture_frame(fixture, 0) && fixture_frame(fixture, 0.05);
  fixture->viewer.shows_hud = false;
  return done;
}

static bool reload(Fixture *fixture) {
  fixture->viewer.reloader.save_seen = true;
  return take_load(fixture) && fixture_frame(fixture, 0.05);
}

static uint64_t picture_after_restart(Fixture *fixture) {
  fixture_restart(fixture);
  assert_done(fixture, take_load(fixture) && fixture_frame(fixture, 0));
  return fixture_picture(fixture);
}

typedef struct {
  HeapStats heap;
  bool succeeded;
  uint64_t picture, recovered_picture; // 0 if it got no such thing
} Outcome;

static void conclude(Fixture *fixture, bool succeeded, Outcome *outcome) {
  outcome->heap = heap_stats();
  outcome->succeeded = succeeded;
  heap_refuse(0, 0);
  if (succeeded)
    outcome->picture = fixture_picture(fixture);
  else
    assert_contains(fixture->error.message, "memory");
}

// The renderer is shared between runs, since compiling shaders would take most of their time.
static Outcome run_session(Renderer *renderer, int64_t point, int64_t shortage) {
  Outcome outcome = {0};
  Fixture fixture;
  heap_refuse(point, shortage);
  bool opened = fixture_open(&fixture, renderer);
  conclude(&fixture, opened && take_load(&fixture) && play(&fixture) && reload(&fixture), &outcome);
  if (opened) outcome.recovered_picture = picture_after_restart(&fixture);
  fixture_close(&fixture);
  return outcome;
}

static void assert_sound(const Outcome *outcome, const Outcome *right, int64_t point) {
  if (outcome->succeeded && outcome->picture != right->picture)
    fail_msg("a wrong picture and no error, at request %lld", (long long)point);
  if (outcome->recovered_picture && outcome->recovered_picture != right->recovered_picture)
    fail_msg("a wrong picture after recovery, at request %lld", (long long)point);
}

TEST(a_session_survives_running_out_at_any_point) {
  fixture_save("main.lua", MAIN_FILE, "session");
  int64_t blocks = heap_stats().blocks, runs = 0, failures = 0;
  Renderer *renderer = renderer_create(window_gl_function, 0, &(Error){0});
  run_session(renderer, 0, 0);
  Outcome right = run_session(renderer, 0, 0);
  assert_true(right.succeeded);
  int64_t stride = fixture_effort((int)(right.heap.requests / 120), 1);
  for (int64_t point = 0; point < right.heap.requests; point += stride, runs++) {
    Outcome outcome = run_session(renderer, point, SHORTAGES[1 + runs % 2]);
    assert_sound(&outcome, &right, point);
    failures += !outcome.succeeded;
  }
  renderer_destroy(renderer);
  assert_int_equal(heap_stats().blocks, blocks);
  assert_true(failures > runs / 2);
  printf("session: %lld requests, %lld runs, %lld ended in an error\n",
         (long long)right.heap.requests, (long long)runs, (long long)failures);
}

static Outcome run_renderer(Fixture *fixture, int64_t point, int64_t shortage) {
  Outcome outcome = {0};
  Viewer *viewer = &fixture->viewer;
  heap_refuse(point, shortage);
  viewer->renderer = renderer_create(window_gl_function, 0, &fixture->error);
  conclude(fixture, viewer->renderer && fixture_frame(fixture, 0), &outcome);
  viewer->world->stopped = false;
  if (viewer->renderer) {
    assert_done(fixture, fixture_frame(fixture, 0));
    outcome.recovered_picture = fixture_picture(fixture);
  }
  renderer_destroy(viewer->renderer);
  viewer->renderer = NULL;
  return outcome;
}

TEST(a_new_renderer_survives_running_out_at_any_point) {
  fixture_save("main.lua", MAIN_FILE "\nscene.paused = true", "renderer");
  int64_t blocks = heap_stats().blocks, runs = 0;
  Fixture fixture;
  fixture_start(&fixture);
  assert_done(&fixture, fixture_frame(&fixture, 0));
  renderer_destroy(fixture.viewer.renderer);
  Outcome right = run_renderer(&fixture, 0, 0);
  assert_true(right.succeeded);
  int64_t stride = fixture_effort((int)(right.heap.requests / 12), 1);
  for (int64_t point = 0; point < right.heap.requests; point += stride, runs++) {
    Outcome outcome = run_renderer(&fixture, point, SHORTAGES[runs % 3]);
    assert_sound(&outcome, &right, point);
  }
  fixture_stop(&fixture);
  assert_int_equal(heap_stats().blocks, blocks);
  printf("renderer: %lld requests, %lld runs\n", (long long)right.heap.requests, (long long)runs);
}

static bool is_whole(const Model *model) {
  const ModelPart *part = &model->parts.items[model->parts.count - 1];
  const ModelMaterial *material = &model->materials.items[part->material];
  return material->color.r == 0.25F && material->image;
}

// A missing material is only a notice, but one that did not fit must not pass for missing.
TEST(a_model_is_cached_whole_or_not_at_all) {
  fixture_save("main.lua", "-- empty");
  fixture_save("tile.obj",
               "mtllib tile.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n");
  fixture_save("tile.mtl", "newmtl m\nKd 0.25 1 1\nmap_Kd tile.png\n");
  fixture_save_picture("tile.png", 0xFF0000, true);
  Fixture fixture;
  fixture_start(&fixture);
  const Host *host = &fixture.viewer.world->host;
  for (int64_t point = 0; point < 80; point++) {
    Assets *assets = assets_create(&fixture.error);
    heap_refuse(point, 1);
    Model *first = assets_model(assets, host, "tile.obj", MODEL_WHOLE, MEBIBYTE, &fixture.error);
    heap_refuse(0, 0);
    Model *second = assets_model(assets, host, "tile.obj", MODEL_WHOLE, MEBIBYTE, &fixture.error);
    assert_true(first || point < 79);
    if (!second || !is_whole(second) || (first && !is_whole(first)))
      fail_msg("a part of the model is lost, at request %lld", (long long)point);
    model_release(first);
    model_release(second);
    assets_destroy(assets);
  }
  fixture_stop(&fixture);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      scratch_test(a_model_is_cached_whole_or_not_at_all),
      scratch_test(a_new_renderer_survives_running_out_at_any_point),
      scratch_test(a_session_survives_running_out_at_any_point),
  };
  return cmocka_run_group_tests(tests, fixture_start_context, fixture_end_context);
}
