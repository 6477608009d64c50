// What the past does with saves, errors, kept values and the user's view.
#include <stdlib.h>

#include "platform/clock.h"
#include "rewinding.h"

#define SHOW_N "on_update(function() scene.title = tostring(s.n) end)\n"
#define COUNTER(step)                                                                              \
  "local s = keep { n = 0 }\non_key('k', function() s.n = s.n + " step " end)\n" SHOW_N

static void tap_times(Rewinding *run, Key key, int times) {
  for (int i = 0; i < times; i++) rewinding_tap(run, key);
}

static void click(Rewinding *run, Button button) {
  rewinding_add(run, (Event){EVENT_BUTTON_DOWN, .button = button});
  rewinding_add(run, (Event){EVENT_BUTTON_UP, .button = button});
  rewinding_step(run, 0.05);
}

static size_t count_marks(const Rewinding *run, MarkKind kind) {
  size_t count = 0;
  for (size_t i = 0; i < run->rewind.history.marks.count; i++)
    count += run->rewind.history.marks.items[i].kind == kind;
  return count;
}

TEST(a_save_runs_the_input_again_and_playing_on_drops_the_rest) {
  Rewinding run;
  rewinding_start(&run, COUNTER("1"));
  tap_times(&run, 'k', 3);
  rewinding_tap(&run, KEY_F(9));
  assert_true(rewinding_save(&run, "main.lua", COUNTER("10")));
  assert_title(&run, "30");
  rewinding_seek(&run, 2);
  assert_title(&run, "20");
  rewinding_tap(&run, KEY_F(9));
  assert_int_equal(count_marks(&run, MARK_KEY), 2);
  rewinding_tap(&run, 'k');
  assert_title(&run, "30");
  assert_true(rewinding_save(&run, "main.lua", COUNTER("100"))); // it still follows its files
  rewinding_tap(&run, 'k');
  assert_title(&run, "130");
  rewinding_stop(&run);
}

TEST(opening_and_closing_leaves_the_very_world) {
  Rewinding run;
  rewinding_start(&run, "local s = { n = 0 } on_key_up('k', function() s.n = s.n + 1 end)" SHOW_N);
  rewinding_add(&run, (Event){EVENT_KEY_DOWN, .press.key = 'k'});
  rewinding_tap(&run, KEY_F(9));
  const World *live = run.world;
  double time = live->scene->time;
  tap_times(&run, 'x', 3);
  rewinding_seek(&run, 0);
  assert_ptr_not_equal(run.world, live);
  rewinding_seek(&run, 99);
  rewinding_tap(&run, KEY_F(9));
  assert_ptr_equal(run.world, live);
  assert_true(live->scene->time == time);
  assert_title(&run, "0");

  // Input that comes with the key goes where the user means it to, and a key let go meanwhile comes
  // up.
  rewinding_add_tap(&run, KEY_F(9));
  rewinding_add_tap(&run, 'k');
  rewinding_add_tap(&run, 'k');
  rewinding_add_tap(&run, KEY_F(9));
  rewinding_tap(&run, 'k');
  assert_title(&run, "2");
  rewinding_stop(&run);
}

TEST(the_key_that_closes_the_timeline_does_not_reach_the_script) {
  Rewinding run;
  rewinding_start(&run, COUNTER("1") "on_key('escape', function() s.n = s.n + 10 end)");
  rewinding_tap(&run, KEY_F(9));
  rewinding_tap(&run, KEY_ESCAPE);
  assert_false(run.rewind.is_open);
  assert_title(&run, "0");

  rewinding_tap(&run, KEY_F(9));
  rewinding_add(&run, (Event){EVENT_KEY_DOWN, .press.key = 'k'}); // any other that is held does
  for (int repeats = 0; repeats < 3; repeats++) {
    rewinding_add(&run, (Event){EVENT_KEY_DOWN, .press.key = KEY_ESCAPE});
    rewinding_settle(&run);
  }
  rewinding_add(&run, (Event){EVENT_KEY_UP, .press.key = KEY_ESCAPE});
  rewinding_settle(&run);
  assert_title(&run, "1");
  rewinding_tap(&run, KEY_ESCAPE);
  assert_title(&run, "11");
  rewinding_stop(&run);
}

TEST(a_file_that_only_the_past_reads_is_watched) {
  Rewinding run;
  scratch_write("step.lua", "return 10");
  rewinding_start(&run, COUNTER("1"));
  tap_times(&run, 'k', 2);
  rewinding_tap(&run, KEY_F(9));
  assert_true(rewinding_save(&run, "main.lua", COUNTER("require 'step'")));
  assert_title(&run, "20");
  assert_true(rewinding_save(&run, "step.lua", "return 100"));
  assert_title(&run, "200");
  rewinding_stop(&run);
}

TEST(the_past_since_a_save_is_exact_and_the_rest_has_the_new_code) {
  Rewinding run;
  rewinding_start(&run, COUNTER("1"));
  tap_times(&run, 'k', 2);
  assert_true(rewinding_save(&run, "main.lua", COUNTER("10")));
  rewinding_tap(&run, 'k');
  rewinding_tap(&run, KEY_F(9));
  assert_int_equal(count_marks(&run, MARK_SAVE), 1);
  rewinding_seek(&run, run.rewind.playhead - 1);
  assert_title(&run, "12");
  assert_true(rewinding_save(&run, "main.lua", COUNTER("100")));
  assert_title(&run, "102");
  rewinding_seek(&run, 2);
  assert_title(&run, "200");
  rewinding_stop(&run);
}

TEST(a_save_with_no_input_after_it_holds_back_none) {
  Rewinding run;
  rewinding_start(&run, COUNTER("1"));
  tap_times(&run, 'k', 2);
  assert_true(rewinding_save(&run, "main.lua", COUNTER("10")));
  rewinding_tap(&run, KEY_F(9));
  assert_true(rewinding_save(&run, "main.lua", COUNTER("100")));
  assert_title(&run, "200");
  rewinding_stop(&run);
}

TEST(a_broken_save_leaves_the_last_good_files) {
  Rewinding run;
  scratch_write("step.lua", "return 1");
  rewinding_start(&run, COUNTER("require 'step'"));
  tap_times(&run, 'k', 3);
  assert_false(rewinding_save(&run, "main.lua", "cube("));
  assert_false(rewinding_save(&run, "step.lua", "return ("));
  rewinding_tap(&run, KEY_F(9));
  rewinding_seek(&run, 2);
  assert_title(&run, "2");
  assert_true(rewinding_save(&run, "main.lua", COUNTER("5")));
  assert_false(rewinding_save(&run, "main.lua", "error 'no'"));
  rewinding_seek(&run, 1);
  assert_title(&run, "5");
  rewinding_tap(&run, KEY_F(9));
  rewinding_tap(&run, 'k');
  assert_title(&run, "10");
  assert_true(run.reloader.failed);
  assert_true(rewinding_save(&run, "main.lua", COUNTER("7")));
  rewinding_stop(&run);
}

TEST(an_error_can_be_mended_and_its_moment_passes) {
  Rewinding run;
  rewinding_start(&run, COUNTER("(s.n < 1 and 1 or nil)"));
  tap_times(&run, 'k', 3);
  rewinding_tap(&run, KEY_F(9));
  assert_true(run.world->stopped);
  rewinding_seek(&run, 1);
  assert_false(run.world->stopped);
  rewinding_seek(&run, 2);
  assert_true(run.world->stopped);
  assert_int_equal(count_marks(&run, MARK_ERROR), 1);
  assert_true(rewinding_save(&run, "main.lua", COUNTER("1")));
  assert_title(&run, "2");
  assert_int_equal(count_marks(&run, MARK_ERROR), 0);
  rewinding_stop(&run);
}

TEST(a_top_level_that_fails_only_in_the_past_is_never_played_on_from) {
  Rewinding run;
  rewinding_start(&run, COUNTER("1"));
  rewinding_tap(&run, 'k');
  rewinding_tap(&run, KEY_F(9));
  assert_true(rewinding_save(&run, "main.lua", COUNTER("2") "assert(s.n > 0, 'too early')"));
  assert_contains(run.world->error.message, "too early");
  rewinding_tap(&run, KEY_F(9));
  while (run.reloader.save_seen || run.reloader.pending) reloader_poll(&run.reloader, clock_now());
  rewinding_tap(&run, 'k');
  assert_title(&run, "3");
  rewinding_stop(&run);
}

TEST(f5_forgets_the_history_but_a_script_that_restarts_does_not) {
  Rewinding run;
  rewinding_start(&run,
                  COUNTER("1") "on_key('j', function() if s.n > 5 then scene:restart() end end)");
  rewinding_tap(&run, 'k');
  rewinding_tap(&run, 'j');
  rewinding_tap(&run, 'k');
  rewinding_tap(&run, KEY_F(9));
  assert_true(rewinding_save(&run, "main.lua", COUNTER("7") "on_key('j', scene.restart)"));
  assert_title(&run, "7");
  rewinding_seek(&run, 1);
  rewinding_seek(&run, 3); // the world on show restarts
  assert_title(&run, "7");
  rewinding_tap(&run, KEY_F(9));
  for (rewinding_tap(&run, 'j'); run.reloader.pending;) rewinding_step(&run, 0);
  assert_int_equal(count_marks(&run, MARK_RESTART), 1);
  assert_true(rewinding_load(&run, LOAD_RESTART));
  assert_int_equal(run.rewind.history.ends.count, 1);
  rewinding_stop(&run);
}

TEST(widgets_are_known_by_their_labels_or_else_their_places) {
#define WIDGETS(before, label)                                                                     \
  "local s = { n = 0, m = 0 } " before " ui.slider(s, 'n', 0, 9, { label = '" label                \
  "' }) ui.slider(s, 'm', 0, 9)" SHOW_N
  Rewinding run;
  rewinding_start(&run, WIDGETS("", "size"));
  run.value = 2.5;
  click(&run, BUTTON_MIDDLE);
  rewinding_tap(&run, KEY_F(9));
  assert_true(rewinding_save(&run, "main.lua", WIDGETS("ui.slider(s, 'm', 0, 9)", "size")));
  assert_title(&run, "2.5");
  assert_true(rewinding_save(&run, "main.lua", WIDGETS("", "width")));
  assert_title(&run, "2.5");
  assert_true(
      rewinding_save(&run, "main.lua", "local s = { n = 0 } ui.slider(s, 'n', 0, 9)" SHOW_N));
  assert_title(&run, "0");
  rewinding_stop(&run);
}

TEST(clicks_keep_their_rays_and_the_view_stays_the_users) {
#define TARGET                                                                                     \
  "cube { scale = 2 } on_click(function(hit) scene.title = tostring(hit and hit.point) end)\n"
  Rewinding run;
  rewinding_start(&run, TARGET "camera.position = { 0, 0, 6 }");
  rewinding_add(&run, (Event){EVENT_MOVE, .x = 220, .y = 130});
  click(&run, BUTTON_LEFT);
  ScriptOutput clicked = run.world->output;
  assert_contains(clicked.title, "vec3");
  rewinding_tap(&run, KEY_F(9));
  rewinding_add(&run, (Event){EVENT_WHEEL, .steps = 90});
  rewinding_seek(&run, 0);
  rewinding_seek(&run, 1);
  assert_title(&run, clicked.title);
  assert_float_equal(run.world->scene->camera.position.x, 6, 1e-3);
  assert_true(
      rewinding_save(&run, "main.lua", TARGET "camera.position = { 0, 0, 6 } cube { y = 9 }"));
  assert_float_equal(run.world->scene->camera.position.x, 6, 1e-3);
  assert_true(rewinding_save(&run, "main.lua", TARGET "camera.position = { 0, 40, 1 }"));
  assert_title(&run, clicked.title);
  rewinding_tap(&run, KEY_F(9));
  assert_float_equal(run.world->scene->camera.position.y, 40, 1e-3);
  rewinding_stop(&run);
}

TEST(the_view_follows_a_camera_that_the_script_moves) {
  Rewinding run;
  rewinding_start(&run, "on_update(function(_, t) camera.position = { t, 0, 5 } end)");
  tap_times(&run, 'k', 4);
  rewinding_tap(&run, KEY_F(9));
  rewinding_seek(&run, 2);
  assert_float_equal(run.world->scene->camera.position.x, 0.1, 1e-6);
  rewinding_stop(&run);
}

TEST(the_trail_changes_with_a_save_and_a_range_loops) {
#define RISING(speed) "local c = cube() on_update(function(dt) c.y = c.y + " speed " * dt end)"
  Rewinding run;
  rewinding_start(&run, RISING("1"));
  tap_times(&run, 'k', 20);
  rewinding_tap(&run, KEY_F(9));
  run.rewind.traced = node_id(run.world->scene, 1);
  rewind_mark_range(&run.rewind, 0.51, 0.26);
  rewinding_settle(&run);
  assert_true(rewinding_save(&run, "main.lua", RISING("3")));
  const Tracer *tracer = &run.rewind.tracer;
  assert_int_equal(tracer->trail.points.count, 22);
  assert_float_equal(tracer->trail.points.items[10].world.m31, 1.5, 1e-5);
  assert_float_equal(tracer->earlier.points.items[10].world.m31, 0.5, 1e-5);

  rewind_toggle_playing(&run.rewind);
  size_t last = run.rewind.playhead;
  for (int loops = 0; loops < 2; last = run.rewind.playhead) {
    rewinding_step(&run, 0.03);
    assert_in_range(run.rewind.playhead, 5, 10);
    loops += run.rewind.playhead < last;
  }
  rewinding_stop(&run);
}

TEST(a_step_forward_keeps_the_world_and_a_long_seek_gives_way) {
  Rewinding run;
  rewinding_start(&run, COUNTER("1"));
  tap_times(&run, 'k', 12);
  rewinding_tap(&run, KEY_F(9));
  rewinding_seek(&run, 1);
  const World *world = run.world;
  rewind_move_by_frames(&run.rewind, 1);
  rewinding_step(&run, 0);
  assert_ptr_equal(run.world, world);
  assert_title(&run, "2");
  if (run.project.has_threads) {
    assert_true(rewinding_save(
        &run, "main.lua",
        COUNTER("1") "on_key('k', function() while s.n == 9 do local _ = {} end end)"));
    rewind_move_to(&run.rewind, INFINITY);
    for (int i = 0; i < 20; i++, clock_sleep(0.001)) rewinding_step(&run, 0.01);
    assert_true(run.rewind.seeking > 0);
    rewinding_seek(&run, 4);
    assert_title(&run, "4");
  }
  rewinding_stop(&run);
}

TEST(an_hour_of_a_fast_mouse_fits_and_days_stay_bounded) {
  History history = {0};
  Bytes none = {0};
  vec2s pointer = {0};
  for (int i = 0; i < 7; i++) { // 1,000 moves a second, at 144 frames
    Entry move = {ENTRY_EVENT, .event = {EVENT_MOVE, .x = pointer.x + 30, .y = pointer.y - 9}};
    assert_true(entry_write(&move, pointer, &history.frame));
  }
  assert_true(entry_write(&(Entry){.kind = ENTRY_END}, pointer, &history.frame));
  for (int frame = 0; frame < 144 * 3600; frame++)
    history_add_frame(&history, frame / 144.0, &none);
  assert_in_range(history_size(&history), MEBIBYTE, 20 * MEBIBYTE);
  history_clear(&history);

  Rewinding run;
  rewinding_start(&run, COUNTER("1"));
  run.rewind.history.most_bytes = 60000;
  tap_times(&run, 'k', 6000);
  assert_in_range(history_size(&run.rewind.history), 30000, 120000);
  rewinding_tap(&run, KEY_F(9));
  long frames = (long)run.rewind.playhead;
  assert_in_range(frames, 500, 3000);
  rewinding_seek(&run, 0);
  assert_int_equal(strtol(run.world->output.title, NULL, 10), 6000 - frames + 1);
  rewinding_stop(&run);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      scratch_test(a_save_runs_the_input_again_and_playing_on_drops_the_rest),
      scratch_test(opening_and_closing_leaves_the_very_world),
      scratch_test(the_key_that_closes_the_timeline_does_not_reach_the_script),
      scratch_test(a_file_that_only_the_past_reads_is_watched),
      scratch_test(the_past_since_a_save_is_exact_and_the_rest_has_the_new_code),
      scratch_test(a_save_with_no_input_after_it_holds_back_none),
      scratch_test(a_broken_save_leaves_the_last_good_files),
      scratch_test(an_error_can_be_mended_and_its_moment_passes),
      scratch_test(a_top_level_that_fails_only_in_the_past_is_never_played_on_from),
      scratch_test(f5_forgets_the_history_but_a_script_that_restarts_does_not),
      scratch_test(widgets_are_known_by_their_labels_or_else_their_places),
      scratch_test(clicks_keep_their_rays_and_the_view_stays_the_users),
      scratch_test(the_view_follows_a_camera_that_the_script_moves),
      scratch_test(the_trail_changes_with_a_save_and_a_range_loops),
      scratch_test(a_step_forward_keeps_the_world_and_a_long_seek_gives_way),
      scratch_test(an_hour_of_a_fast_mouse_fits_and_days_stay_bounded),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
