#include "rig.h"

#include <stdlib.h>

#include "asset/png.h"
#include "base/hash.h"
#include "platform/clock.h"
#include "platform/window.h"

static const double PATIENCE = 120;
static const double LONGEST_SETTLING = 0.15; // the watcher's, for a file that is missing or empty

int rig_start_context(void **state) {
  Error error;
  *state = window_create_headless(&error);
  if (!*state) error_print(&error, stderr);
  return !*state;
}

int rig_end_context(void **state) {
  window_destroy(*state);
  return 0;
}

int rig_effort(int brief, int thorough) { return getenv("MOONCUBE_SOAK") ? thorough : brief; }

static void stay_asleep(void *context) { (void)context; }

bool rig_open(Rig *rig, Renderer *renderer) {
  static char *const WORDS[] = {"mooncube",  "main.lua", "--size",  "160x120",
                                "--timeout", "600",      "--allow", FIXTURES};
  *rig = (Rig){0};
  bool done =
      options_parse(&rig->options, COUNT_OF(WORDS), WORDS, &rig->error) &&
      project_open(&rig->project, &rig->options, &rig->error) &&
      stage_open(&rig->stage, &rig->project, &rig->error) &&
      live_open(&rig->live, &rig->stage, (Wake){stay_asleep, NULL}, clock_now(), &rig->error);
  rig->stage.renderer = renderer;
  rig->stage.shows_hud = false;
  return done;
}

void rig_close(Rig *rig) {
  live_close(&rig->live);
  stage_close(&rig->stage);
  project_close(&rig->project);
  array_free(&rig->events);
}

void rig_start(Rig *rig) {
  Renderer *renderer = renderer_create(window_gl_function, 0, &rig->error);
  assert_done(rig, renderer && rig_open(rig, renderer));
  rig_await_load(rig);
}

void rig_stop(Rig *rig) {
  rig_close(rig);
  renderer_destroy(rig->stage.renderer);
}

bool rig_poll(Rig *rig) {
  clock_sleep(0.001);
  return live_poll(&rig->live, clock_now());
}

bool rig_await_load(Rig *rig) {
  for (double until = clock_now() + PATIENCE; !rig_poll(rig);)
    if (clock_now() > until) fail_msg("no load ended");
  if (rig->stage.load_error) rig->error = *rig->stage.load_error;
  return !rig->stage.load_error;
}

// Counted in polls as well as in time, since a busy machine may fit few polls into that time.
void rig_settle(Rig *rig) {
  double until = clock_now() + PATIENCE, busy_at = 0;
  for (int quiet_polls = 0, late_polls = 0; late_polls < 10; quiet_polls++) {
    if (rig_poll(rig) || rig->live.pending) quiet_polls = late_polls = 0;
    if (quiet_polls == 0) busy_at = clock_now();
    late_polls += clock_now() - busy_at > LONGEST_SETTLING;
    if (clock_now() > until) fail_msg("the loads never ended");
  }
}

bool rig_frame(Rig *rig, double seconds) {
  Stage *stage = &rig->stage;
  Tick tick = {&rig->events, (double)rig->frames++ / stage->fps, seconds, false};
  bool stepped = stage_step(stage, &tick);
  rig->events.count = 0;
  if (!stepped) rig->error = stage->world->error;
  bool checked = stage_check(stage, &rig->error);
  return stage_draw(stage, RIG_WIDTH, RIG_HEIGHT, &rig->error) && stepped && checked;
}

uint64_t rig_picture(Rig *rig) {
  Bytes pixels = {0};
  assert_done(rig, renderer_read(rig->stage.renderer, &pixels, &rig->error));
  uint64_t hash = hash_bytes(0, pixels.items, pixels.count);
  array_free(&pixels);
  return hash;
}

const Error *rig_shown_error(const Rig *rig) {
  const World *world = rig->stage.world;
  if (rig->stage.load_error) return rig->stage.load_error;
  return world->stopped ? &world->error : NULL;
}

void rig_save(const char *path, const char *format, ...) {
  char text[2048];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  scratch_write(path, text);
}

void rig_save_picture(const char *path, uint32_t color, bool whole) {
  enum { SIDE = 8 };
  uint8_t pixels[SIDE * SIDE * 3];
  for (size_t i = 0; i < sizeof pixels; i++) pixels[i] = (uint8_t)(color >> (16 - i % 3 * 8));
  Bytes png = {0};
  assert_true(png_encode(pixels, SIDE, SIDE, &png, &(Error){0}));
  FILE *file = fopen(path, "wb");
  assert_non_null(file);
  fwrite(png.items, 1, whole ? png.count : png.count / 2, file);
  assert_int_equal(fclose(file), 0);
  array_free(&png);
}
