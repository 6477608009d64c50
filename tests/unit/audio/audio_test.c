// The speakers against a scene whose clock the test holds up or replaces. The sound is a ramp, so
// what comes out tells where in it the speakers are.
#include "unit.h"

#include "audio/audio.h"
#include "scene/scene.h"
#include "scene/sound/voice.h"

enum { SECONDS = 8, RATE = 1000, FRAME = SPEAKERS_RATE / 50 };
static const double STEP = 1.0 / 50;

typedef struct {
  Speakers *speakers;
  Audio *audio;
  Scene *scene;
  double heard;    // seconds into the ramp
  double furthest; // that it has moved from one frame to the next, beyond the frame's length
} Stage;

// With `others` voices before its loop.
static void load(Stage *stage, int others, double time) {
  Error error;
  scene_destroy(stage->scene);
  stage->scene = scene_create(NULL, &error);
  Samples *ramp = samples_create((uint64_t)SECONDS * RATE, 1, RATE, SIZE_MAX, &error);
  for (size_t i = 0; i < ramp->frames; i++) samples_put(ramp, i, 0, (float)i / SECONDS / RATE);
  samples_seal(ramp);
  Sound *sound = sound_create(stage->scene, ramp, &error);
  stage->scene->voices.last_id += (uint64_t)others;
  voice_release(voice_start(sound, true, &error));
  sound_release(sound);
  stage->scene->started = true;
  stage->scene->time = time;
}

static void listen(Stage *stage, int frames) {
  for (int i = 0; i < frames; i++) {
    int16_t values[2 * FRAME];
    speakers_render(stage->speakers, values, FRAME);
    double heard = (double)values[2 * FRAME - 1] / INT16_MAX * SECONDS;
    stage->furthest = fmax(stage->furthest, fabs(heard - stage->heard - STEP));
    stage->heard = heard;
  }
}

// Each step of the scene takes `length` of the speakers' frames.
static void run(Stage *stage, int steps, int length) {
  for (int i = 0; i < steps; i++) {
    audio_follow(stage->audio, stage->scene, true);
    listen(stage, length);
    stage->scene->time += STEP;
  }
}

static int set_up(void **state) {
  static Stage stage;
  Error error;
  stage = (Stage){.speakers = speakers_open_loopback(&error)};
  stage.audio = audio_create(stage.speakers);
  load(&stage, 0, 0);
  run(&stage, 50, 1);
  *state = &stage;
  return !stage.audio;
}

static int tear_down(void **state) {
  Stage *stage = *state;
  audio_destroy(stage->audio);
  scene_destroy(stage->scene);
  return 0;
}

static void assert_in_step(const Stage *stage) {
  assert_float_equal(stage->heard, stage->scene->time, 0.005);
}

static void a_loop_plays_on_while_a_save_holds_up_the_clock(void **state) {
  Stage *stage = *state;
  listen(stage, 40);
  load(stage, 3, stage->scene->time);
  for (int i = 0; i < 10; i++) { // the window makes up the time
    run(stage, 1, 1);
    stage->scene->time += 4 * STEP;
  }
  run(stage, 100, 1);
  assert_in_step(stage);
  assert_true(stage->furthest < 0.005);
}

static void a_restart_begins_it_again(void **state) {
  Stage *stage = *state;
  load(stage, 0, 0);
  run(stage, 3, 1);
  assert_in_step(stage);
}

static void slow_frames_do_not_stutter_and_it_then_falls_into_step(void **state) {
  Stage *stage = *state;
  run(stage, 60, 3);
  assert_true(stage->furthest < 0.005);
  assert_true(stage->heard > stage->scene->time + 2);
  run(stage, 80, 1);
  assert_in_step(stage);
}

static void it_follows_a_clock_that_is_put_forward(void **state) {
  Stage *stage = *state;
  stage->scene->time += 3;
  run(stage, 3, 1);
  assert_in_step(stage);
}

static void a_long_pause_frees_all_and_loses_nothing(void **state) {
  Stage *stage = *state;
  for (int i = 0; i < 30; i++) {
    audio_follow(stage->audio, stage->scene, false);
    listen(stage, 10);
  }
  assert_false(audio_is_sounding(stage->audio));
  assert_true(stage->heard == 0);
  run(stage, 3, 1);
  assert_in_step(stage);
}

#define ON_STAGE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_STAGE(a_loop_plays_on_while_a_save_holds_up_the_clock),
      ON_STAGE(a_restart_begins_it_again),
      ON_STAGE(slow_frames_do_not_stutter_and_it_then_falls_into_step),
      ON_STAGE(it_follows_a_clock_that_is_put_forward),
      ON_STAGE(a_long_pause_frees_all_and_loses_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
