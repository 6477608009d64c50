#include "fixture.h"

// `frame` counts from 0, as the frames of a render at `fps` do.
static void assert_plays(const char *text, int fps, int frames, const char *output) {
  char program[2048];
  snprintf(program, sizeof program,
           "local function frame() return math.floor(scene.time * %d + 0.5) end "
           "local function mark(...) io.write(table.concat({frame(), ...}, ':'), ' ') end %s",
           fps, text);
  Fixture *fixture = fixture_create();
  assert_ran(fixture, fixture_load(fixture, program) && fixture_step(fixture, 0, 1) &&
                          fixture_step(fixture, 1.0 / fps, frames));
  assert_string_equal(fixture_output(fixture), output);
  fixture_destroy(fixture);
}

TEST(timers_fire_on_their_frame_and_in_order) {
  assert_plays("after(0.5, mark) after(0.1, mark) after(0, mark)", 60, 60, "0 6 30 ");
  assert_plays("for _, s in ipairs{0.7, 0.2, 0.5} do after(s, function() mark(s) end) end", 1, 1,
               "1:0.2 1:0.5 1:0.7 ");
  assert_plays("every(0.25, mark)", 10, 10, "3 5 8 10 ");
  assert_plays("on_update(function() if frame() == 2 then after(0.3, mark) end end)", 10, 9, "5 ");
}

TEST(nothing_drifts) {
  assert_plays("local n = 0 every(0.1, function() n = n + 1 if n == 6000 then mark() end end)", 60,
               36001, "36000 ");
  assert_plays("task(function() for _ = 1, 1000 do wait(0.07) end mark() end)", 60, 4300, "4200 ");
  assert_plays("task(function() for i = 1, 100 do wait(tween({0}, 0.07, {i})) end mark() end)", 60,
               500, "420 ");
}

TEST(nothing_catches_up) {
  assert_plays("every(0.01, mark)", 1, 3, "1 2 3 ");
  assert_plays("task(function() while true do wait(0.01) mark() end end)", 1, 3, "1 2 3 ");
  assert_plays("local function again() mark() after(0, again) end after(0, again)", 1, 2, "0 1 2 ");
}

TEST(what_input_starts_counts_from_the_frame_it_arrives_in) {
  Fixture *fixture = fixture_create();
  assert_ran(fixture, fixture_load(fixture, "on_click(function() after(2, function() "
                                            "print(scene.time) end) end)"));
  assert_ran(fixture, fixture_step(fixture, 1, 1));
  bool ran = false;
  assert_ran(fixture, script_click(fixture->script, BUTTON_LEFT, &ran, &fixture->error));
  assert_ran(fixture, fixture_step(fixture, 1, 4));
  assert_string_equal(fixture_output(fixture), "4.0\n");
  fixture_destroy(fixture);
}

TEST(tasks_wait_for_frames_times_and_each_other) {
  assert_plays(
      "task(function(a) mark(a) mark(wait()) coroutine.yield() mark() wait(0.5) mark() end, 'x')",
      10, 10, "0:x 1:0.1 2 7 ");
  assert_plays(
      "local a = task(function() wait(0.3) end)\n"
      "task(function() wait(a) mark() wait(a) wait(after(0.2, function() end)) mark() end)",
      10, 10, "3 5 ");
}

TEST(handles_cancel) {
  assert_plays("local h h = every(0.1, function() mark() if frame() == 2 then h:cancel() end end)\n"
               "after(0.1, mark).cancel()",
               10, 5, "1 2 ");
  assert_plays("local h = task(function()\n"
               "  local c <close> = setmetatable({}, {__close = function() mark('closed') end})\n"
               "  wait(1) mark('never') end)\n"
               "task(function() wait(h) mark(tostring(h.done)) end) after(0.2, h.cancel)",
               10, 20, "2:closed 2:true ");
  assert_plays("local h h = task(function() wait(0.1) h:cancel() mark() wait() mark() end)", 10, 5,
               "1 ");
}

TEST(tweens_follow_their_easing_and_land_exactly) {
  assert_plays(
      "local t = {a = 0, b = 0, c = 0.1}\n"
      "tween(t, 1, {a = 8}, 'linear') tween(t, 1, {b = 32}) tween(t, 1, {c = 0.3}, 'elastic')\n"
      "every(0.25, function() mark(t.a, t.b, tostring(t.c == 0.3)) end)",
      4, 4, "1:2.0:5.0:false 2:4.0:16.0:false 3:6.0:27.0:false 4:8:32:true ");
}

TEST(tweens_take_goals_in_any_form) {
  assert_plays(
      "local c, m = cube{color = 'black'}, material{}\n"
      "tween(c, 1, {scale = 3, color = '#f00', position = {x = 2, y = 4, z = 0}}, 'linear')\n"
      "tween(m, 1, {mix = 1}, 'linear') tween(scene, 1, {background = {0, 0, 1}})\n"
      "camera.position = {0, 0, 4} tween(camera, 1, {position = vec3(0, 0, 8)}, 'linear')\n"
      "every(0.5, function() mark(c.scale.y, c.color.r, c.y, m.mix, camera.position.z) end)\n"
      "after(1, function() mark(scene.background.b) end)",
      2, 2, "1:2.0:0.5:2.0:0.75:6.0 2:3.0:1.0:4.0:1.0:8.0 2:1.0 ");
}

TEST(lists_of_numbers_keep_their_length) {
  assert_plays("local m = material{uniforms = {size = {0, 0}, box = {0, 0, 0, 0}, glow = 0}}\n"
               "local u = m.uniforms\n"
               "tween(u, 2, {size = {2, 4}, box = {8, 8, 8, -8}, glow = 1}, 'linear')\n"
               "every(1, function() mark(#u.size, u.size[2], u.box[4], u.glow) end)",
               1, 2, "1:2:2.0:-4.0:0.5 2:2:4:-8:1 ");
}

TEST(a_newer_tween_takes_over_only_its_own_properties) {
  assert_plays("local c = cube() local old = tween(c, 4, {position = {4, 4, 0}}, 'linear')\n"
               "after(1, function() tween(c, 1, {x = -1}) end)\n"
               "task(function() wait(old) mark(c.x, c.y) end)",
               1, 5, "4:-1.0:4.0 ");
  assert_plays(
      "local t = {0} local old = tween(t, 9, {9}) after(1, function() tween(t, 1, {5}) end)\n"
      "task(function() wait(old) mark() wait(5) mark(t[1]) end)",
      1, 9, "1 6:5 ");
  assert_plays("local t = {0, 0, 0, 0}\n"
               "local a, b = tween(t, 1, {1, nil, 1}), tween(t, 2, {nil, 2, nil, 2})\n"
               "tween(t, 1, {5, 5, 5}) mark(tostring(a.done), tostring(b.done))\n"
               "after(2, function() mark(table.unpack(t)) end)",
               1, 2, "0:true:false 2:5:5:5:2 ");
}

TEST(a_tween_ends_quietly_with_its_node) {
  assert_plays("local c = cube() after(1, function() c:remove() end)\n"
               "task(function() wait(tween(c, 5, {x = 1})) mark() end)",
               1, 6, "2 ");
}

TEST(an_overshoot_holds_at_a_limit) {
  assert_plays("local l = light{} tween(l, 1, {intensity = 0}, 'back')\n"
               "after(1, function() mark(l.intensity) end)",
               10, 10, "10:0.0 ");
}

TEST(errors_point_at_the_users_line) {
  assert_fails("after(0, function()\nerror('late') end)", 2, "late");
  assert_fails("task(function() wait(0)\nerror({}) end)", 2, "table value");
  assert_fails("\nafter(0, string.rep)", 2, "bad argument");
  assert_fails("\ntween({0}, 1, {1}, function() end)\n", 2, "finite number");
  assert_fails("local function f()\nreturn tween({}, 1, {x = 1}) end\nf()", 2, "no value");
  assert_fails("\nwait(1)", 2, "inside a task");
}

// Against the usual closed forms, worked out separately at 0.25, 0.5 and 0.75.
TEST(the_easings_have_their_usual_shapes) {
  assert_plays(
      "local t = {}\n"
      "for i, name in ipairs{'sine_in', 'quad_out', 'cubic', 'quart_in', 'out_quint', 'expo_in',\n"
      "  'circ_in', 'back', 'elastic', 'bounce'} do\n"
      "  t[i] = 0 tween(t, 1, {[i] = 1000}, name) end\n"
      "every(0.25, function() io.write(('%.0f '):rep(10):format(table.unpack(t)), '\\n') end)",
      4, 3,
      "76 438 62 4 763 6 32 817 912 473 \n"
      "293 750 500 62 969 31 134 1088 1016 766 \n"
      "617 938 938 316 999 177 339 1064 1006 973 \n");
}

TEST(easings_go_by_their_usual_names) {
  Fixture *fixture = fixture_create();
  assert_ran(fixture,
             fixture_load(
                 fixture,
                 "local t = {0, 0, 0, 0}\n"
                 "for i, name in ipairs{'easeOutCubic', 'ease_in', 'ease-out', 'inOutQuad'} do\n"
                 "  tween(t, 4, {[i] = 64}, name) end\n"
                 "on_update(function(_, time) if time == 1 then print(table.unpack(t)) end end)"));
  assert_ran(fixture, fixture_step(fixture, 0, 1) && fixture_step(fixture, 1, 1));
  assert_string_equal(fixture_output(fixture), "37.0\t4.0\t28.0\t8.0\n");
  fixture_destroy(fixture);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(timers_fire_on_their_frame_and_in_order),
      cmocka_unit_test(nothing_drifts),
      cmocka_unit_test(nothing_catches_up),
      cmocka_unit_test(what_input_starts_counts_from_the_frame_it_arrives_in),
      cmocka_unit_test(tasks_wait_for_frames_times_and_each_other),
      cmocka_unit_test(handles_cancel),
      cmocka_unit_test(tweens_follow_their_easing_and_land_exactly),
      cmocka_unit_test(tweens_take_goals_in_any_form),
      cmocka_unit_test(lists_of_numbers_keep_their_length),
      cmocka_unit_test(a_newer_tween_takes_over_only_its_own_properties),
      cmocka_unit_test(a_tween_ends_quietly_with_its_node),
      cmocka_unit_test(an_overshoot_holds_at_a_limit),
      cmocka_unit_test(errors_point_at_the_users_line),
      cmocka_unit_test(the_easings_have_their_usual_shapes),
      cmocka_unit_test(easings_go_by_their_usual_names),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
