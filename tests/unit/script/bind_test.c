// What the API does that a script cannot see for itself: input, widgets, batches and memory.
#include "fixture.h"
#include "scene/batch/batch.h"
#include "scene/node/appearance.h"
#include "scene/node/hierarchy.h"

static Fixture *load(const char *text) {
  Fixture *fixture = fixture_create();
  assert_ran(fixture, fixture_load(fixture, text));
  return fixture;
}

// Gives whether the script took the key.
static bool send_key(Fixture *fixture, EventKind kind, Key key) {
  Event event = {.kind = kind, .press = {.key = key, .physical = key}};
  bool taken = false, ran = false;
  assert_true(input_apply(&fixture->input, &event));
  assert_ran(fixture, script_key(fixture->script, &event, &taken, &ran, &fixture->error));
  return taken;
}

static bool tap(Fixture *fixture, Key key) {
  bool taken = send_key(fixture, EVENT_KEY_DOWN, key);
  send_key(fixture, EVENT_KEY_UP, key);
  input_begin_frame(&fixture->input);
  return taken;
}

static void use(Fixture *fixture, size_t place, double value) {
  WidgetAction action = {fixture->script_output.ui.widgets.items[place].id, value};
  assert_ran(fixture, script_use_widget(fixture->script, action, &fixture->error) &&
                          script_refresh_widgets(fixture->script, &fixture->error));
}

TEST(updates_may_add_and_cancel_each_other) {
  Fixture *fixture = load("local a, b\n"
                          "a = on_update(function(dt, t) print('a', dt, t) a:cancel() b.cancel()\n"
                          "  on_update(function() print('new') end) end)\n"
                          "b = on_update(function() print('b') end)\n"
                          "on_update(function() print('c') a:cancel() end)");
  assert_ran(fixture, fixture_step(fixture, 0.5, 2));
  assert_string_equal(fixture_output(fixture), "a\t0.5\t0.5\nc\nc\nnew\n");
  fixture_destroy(fixture);
}

TEST(only_the_best_fitting_keys_fire) {
  Fixture *fixture = load("local function say(s) return function() print(s) end end\n"
                          "on_key('x', say 'x') on_key('shift+x', say 'X', {help = 'Big'})\n"
                          "on_key('y', say 'y', {repeats = true}) on_key_up('y', say 'up')\n"
                          "on_key('z', print):cancel() on_key(1, say 'one') key_down('f4')");
  const Ui *ui = &fixture->script_output.ui;
  assert_int_equal(ui->bindings.count, 6);
  assert_string_equal(ui->bindings.items[1].help, "Big");
  send_key(fixture, EVENT_KEY_DOWN, 'x');
  assert_true(tap(fixture, 'x') && tap(fixture, '1') && tap(fixture, KEY_F(4)));
  assert_false(tap(fixture, 'z') || send_key(fixture, EVENT_KEY_DOWN, KEY_SHIFT));
  tap(fixture, 'x');
  send_key(fixture, EVENT_KEY_DOWN, 'y');
  tap(fixture, 'y');
  assert_string_equal(fixture_output(fixture), "x\none\nX\ny\ny\nup\n");
  fixture_destroy(fixture);
}

TEST(cancelled_keys_leave_the_list_in_its_order) {
  Fixture *fixture =
      load("local h = {}\n"
           "for i = 1, 99 do h[i] = on_key('k', print, {help = 'h' .. i}) end\n"
           "key_down('a', {help = 'polled'})\n"
           "for i = 1, 99 do if i * 7 % 99 % 33 > 0 then h[i * 7 % 99]:cancel() end end");
  const Ui *ui = &fixture->script_output.ui;
  static const char *const LEFT[] = {"h33", "h66", "h99", "polled"};
  assert_int_equal(ui->bindings.count, COUNT_OF(LEFT));
  for (size_t i = 0; i < COUNT_OF(LEFT); i++)
    assert_string_equal(ui->bindings.items[i].help, LEFT[i]);
  fixture_destroy(fixture);
}

TEST(a_running_scene_hears_once_of_a_setting_with_no_effect) {
  Fixture *fixture = load("local sun = light{direction = {0, -1, 0}}\n"
                          "after(0.05, function() for i = 1, 3 do sun.range = i end end)");
  fixture->scene->started = true;
  assert_ran(fixture, fixture_step(fixture, 0.1, 3));
  assert_string_equal(fixture->notices.items, "main.lua:2: a directional light has no use for a "
                                              "range, which is for a point or a spot\n");
  fixture_destroy(fixture);
}

TEST(restart_may_itself_be_a_handler) {
  Fixture *fixture = load("on_update(scene.restart)");
  assert_ran(fixture, fixture_step(fixture, 0.1, 1));
  assert_int_equal(fixture->script_output.request, REQUEST_RESTART);
  fixture_destroy(fixture);
}

TEST(a_polled_key_is_listed_with_its_first_help) {
  Fixture *fixture = load("for i = 1, 9 do key_down('a') key_down('a', {help = 'go ' .. i}) end");
  const Ui *ui = &fixture->script_output.ui;
  assert_int_equal(ui->bindings.count, 2);
  assert_string_equal(ui->bindings.items[1].help, "go 1");
  fixture_destroy(fixture);
}

TEST(a_click_tells_what_it_hit) {
  Fixture *fixture = load("cube{name = 'box'} camera.position = {0, 0, 5}\n"
                          "on_click(function(hit, button)\n"
                          "  print(hit and hit.node.name, button, mouse.x) end)");
  bool ran = false;
  assert_ran(fixture, script_click(fixture->script, BUTTON_RIGHT, &ran, &fixture->error));
  fixture->input.x = 640;
  fixture->input.y = 360;
  assert_ran(fixture, script_click(fixture->script, BUTTON_LEFT, &ran, &fixture->error));
  assert_true(ran);
  assert_string_equal(fixture_output(fixture), "nil\tright\t0.0\nbox\tleft\t640.0\n");
  fixture_destroy(fixture);
}

TEST(widgets_carry_values_both_ways) {
  Fixture *fixture =
      load("local s, c = {n = 2, pace = 'slow'}, cube{color = 'red'}\n"
           "ui.slider(s, 'n', 0, 9, {step = 1, on_change = print})\n"
           "ui.toggle(scene, 'wireframe', {label = 'Wires'})\n"
           "ui.menu(s, 'pace', {'slow', 'fast'}, {on_change = print})\n"
           "ui.text(function() return s.pace end, {label = 'Pace'})\n"
           "ui.button('Reset', function() s.n, s.pace = 0.5, 'other' c:remove() end)\n"
           "ui.menu(c, 'color', {'blue', 'red'}) ui.slider(c, 'scale', 0, 2) ui.text(1):cancel()");
  const Ui *ui = &fixture->script_output.ui;
  const Widget *widgets = ui->widgets.items;
  assert_int_equal(ui->widgets.count, 7);
  assert_string_equal(widgets[0].label, "n");
  assert_string_equal(widgets[1].label, "Wires");
  assert_true(widgets[0].value == 2 && widgets[5].value == 1 && widgets[6].value == 1);
  use(fixture, 0, 7);
  use(fixture, 1, 1);
  use(fixture, 2, 1);
  use(fixture, 2, 1);
  assert_string_equal(fixture_output(fixture), "7\nfast\nfast\n");
  assert_true(fixture->scene->settings.wireframe && widgets[2].value == 1);
  assert_string_equal(widgets[3].label, "Pace: fast");
  use(fixture, 4, 0);
  assert_true(widgets[0].value == 0.5 && widgets[2].value == -1);
  assert_int_equal(ui->widgets.count, 5);
  fixture_destroy(fixture);
}

TEST(a_widget_answers_for_its_later_errors) {
  Fixture *fixture = load("\nui.slider(camera, 'fov', 0, 200)");
  WidgetAction action = {fixture->script_output.ui.widgets.items[0].id, 200};
  assert_false(script_use_widget(fixture->script, action, &fixture->error));
  assert_int_equal(fixture->error.line, 2);
  fixture_destroy(fixture);
}

TEST(the_lens_is_checked_whatever_the_order) {
  assert_prints("camera.near = -5 camera.projection = 'orthographic'", "");
  assert_prints("camera.far = 2 camera.near = 10 camera.far = 20", "");
  assert_fails("\ncamera.near = 0\ncube()", 2, "near must be above 0");
  assert_fails("camera.near = 5\ncamera.far = 1", 2, "less than camera.far");
}

TEST(the_same_values_let_the_window_sleep) {
  Fixture *fixture = load(
      "local m = material() local c, l, t = cube{material = m}, light(), label() ui.text('a')\n"
      "local g, s = group(), shape(mesh{positions = {}}) cube{parent = g}\n"
      "on_update(function() c.x = 1 c.angle = 2 c.color = 'red' c.material = m c:move{0, 0, 0}\n"
      "  m.mix = 2 m.texture = 'builtin:uv' m.uniforms.a = {b = 1, c = {1, 2}} m.unlit = true\n"
      "  l.intensity = 2 t.text = 'x' t.screen = {1, 2} t.matrix = mat4.scale(2) t.name = 'n'\n"
      "  scene.background = 'red' scene.title = 'a' scene.ambient = 1 g:assign('y', {1})\n"
      "  s.mesh:update{positions = {}} end)");
  assert_ran(fixture, fixture_step(fixture, 0.1, 1));
  uint64_t revision = scene_revision(fixture->scene);
  assert_ran(fixture, fixture_step(fixture, 0.1, 1) &&
                          script_refresh_widgets(fixture->script, &fixture->error));
  assert_int_equal(scene_revision(fixture->scene), revision);
  fixture_destroy(fixture);
}

TEST(nodes_with_one_picture_are_one_batch) {
  Fixture *fixture = load("for _ = 1, 9 do cube{texture = 'builtin:uv'} collectgarbage() end");
  scene_end_frame(fixture->scene);
  assert_int_equal(fixture->scene->batches.count, 1);
  fixture_destroy(fixture);
}

static const Material *first_material(const Fixture *fixture) {
  return node_material(fixture->scene, node_first_child(fixture->scene, NODE_ROOT));
}

TEST(uniforms_get_the_names_of_glsl) {
  Fixture *fixture =
      load("local u = cube().material.uniforms\n"
           "u.lamps = {{on = true, old = 1}} u.lamps[1].old = nil\n"
           "u.lamps[2] = {map = 'builtin:uv'} u.path = {vec3(1, 2, 3), {4, 5, 6}}\n"
           "u.path[2][3] = 7 u.place = {x = 8, y = 9} u.m = mat4.translate{5, 0, 0}");
  const Material *material = first_material(fixture);
  assert_int_equal(material->uniforms.count, 5);
  assert_true(material_uniform(material, "lamps[0].on")->numbers[0] == 1);
  assert_non_null(material_uniform(material, "lamps[1].map")->texture);
  assert_true(material_uniform(material, "place")->numbers[1] == 9);
  assert_true(material_uniform(material, "m")->numbers[12] == 5);
  const Uniform *path = material_uniform(material, "path");
  assert_true(path->count == 6 && path->numbers[5] == 7 && path->source.line == 4);
  fixture_destroy(fixture);
}

TEST(uniforms_follow_the_table_that_was_given) {
  Fixture *fixture =
      load("local u = keep{turn = 0, tint = {0, 0, 0}, old = 1, own = 1}\n"
           "cube{material = material{uniforms = u}}.material.uniforms.own = 7\n"
           "material{uniforms = u} collectgarbage()\n"
           "on_update(function(_, t) u.turn, u.tint[2], u.old, u.new = t, 1, nil, 4\n"
           "  if t > 2 then u.turn = 0 / 0 end end)");
  assert_ran(fixture, fixture_step(fixture, 1, 2));
  const Material *material = first_material(fixture);
  assert_true(material_uniform(material, "turn")->numbers[0] == 2);
  assert_true(material_uniform(material, "tint")->numbers[1] == 1);
  assert_true(material_uniform(material, "new")->numbers[0] == 4);
  assert_true(material_uniform(material, "own")->numbers[0] == 7);
  assert_null(material_uniform(material, "old"));
  assert_false(fixture_step(fixture, 1, 1));
  assert_contains(fixture->error.message, "turn must be finite");
  assert_int_equal(fixture->error.line, 2);
  fixture_destroy(fixture);
}

TEST(shaders_know_where_their_text_is) {
  Fixture *fixture = fixture_create();
  fixture_add(fixture, "a.vert", "\xEF\xBB\xBFvoid main() {}");
  assert_ran(fixture,
             fixture_load(fixture,
                          "\r\nlocal text = [[\r\nuniform float gain;\r\nvoid main() {}]]\r\n"
                          "local m = cube().material m.uniforms.gian = 1\r\n"
                          "m.shader = shader{vertex = 'a.vert', fragment = text}\r\n"
                          "m.uniforms = {gain = 1} m.uniforms.gian = 2"));
  const StageSource *stages = first_material(fixture)->shader->description.stages;
  assert_string_equal(stages[STAGE_VERTEX].text, "void main() {}");
  assert_string_equal(stages[STAGE_FRAGMENT].file, "main.lua");
  assert_int_equal(stages[STAGE_FRAGMENT].first_line, 3);
  assert_string_equal(fixture->notices.items,
                      "main.lua:5: the shader has no uniform 'gian'; did you mean 'gain'?\n");

  fixture_add_bytes(fixture, "a.vert", "\xFF\xFEv\0o\0", 6);
  assert_false(fixture_load(fixture, "shader{vertex = 'a.vert'}"));
  assert_contains(fixture->error.message, "UTF-16");
  fixture_destroy(fixture);
}

TEST(computed_pixels_start_at_the_bottom_left) {
  Fixture *fixture = load("local rows = {[0] = 'red', 0.2, {0, 0, 1, 0.6}}\n"
                          "cube{texture = texture{width = 1, height = 3,\n"
                          "  pixel = function(x, y) return rows[y] end}}");
  const uint8_t wanted[] = {255, 0, 0, 255, 51, 51, 51, 255, 0, 0, 255, 153};
  assert_memory_equal(first_material(fixture)->texture->image->pixels, wanted, sizeof wanted);
  fixture_destroy(fixture);
}

TEST(garbage_from_each_frame_does_not_pile_up) {
  Fixture *fixture =
      load("local a, b = shape(), cube() local function grey() return 0.5 end\n"
           "on_update(function(dt, t) a.mesh = surface(function(u, v) return u, v, t end, 16, 16)\n"
           "  a.texture = texture{width = 64, height = 32, pixel = grey}\n"
           "  b.material = material{texture = a.texture, uniforms = {t = t}}\n"
           "  for _ = 1, 50 do on_key('a', print):cancel() end end)");
  size_t most = 0;
  for (int frame = 0; frame < 400; frame++) {
    assert_ran(fixture, fixture_step(fixture, 0.1, 1));
    scene_end_frame(fixture->scene);
    if (fixture->budget.used > most) most = fixture->budget.used;
  }
  assert_in_range(most, 0, 2 * MEBIBYTE);
  fixture_destroy(fixture);
}

// fixture_load checks that each attempt gave all its memory back.
TEST(memory_may_run_out_anywhere) {
  static const char TEXT[] =
      "local m = material{texture = texture{width = 2, height = 2, pixel = function() return 1 "
      "end},\n"
      "  shader = shader{fragment = 'uniform float a; void main() {}'}, uniforms = {a = {1, 2}}}\n"
      "local g = group{name = 'g', data = {}} label{'a', parent = g}\n"
      "shape{mesh{positions = {}}, material = m, parent = g} g:clone():assign('x', {1, 2})\n"
      "on_key('a', print, {help = 'A'}) key_down('b') ui.menu(m, 'mix', {0, 1}) ui.text('a')";
  Fixture *fixture = fixture_create();
  for (fixture->budget.limit = 0; !fixture_load(fixture, TEXT); fixture->budget.limit += 97)
    assert_contains(fixture->error.message, "memory");
  fixture_destroy(fixture);
}

TEST(what_a_node_no_longer_wears_is_freed_within_the_frame) {
  Fixture *fixture = fixture_create();
  fixture->budget.limit = 4 * MEBIBYTE;
  assert_ran(fixture,
             fixture_load(fixture, "local s = shape() for i = 1, 100 do\n"
                                   "s.mesh = surface(function(u, v) return u, v, i end, 40)\n"
                                   "s.texture = texture{width = 128, height = 128, pixel = noise}\n"
                                   "end"));
  fixture_destroy(fixture);
}

TEST(changes_within_structs_reach_the_material) {
  Fixture *fixture =
      load("local u = cube().material.uniforms\n"
           "u.lamps = {{at = {1, 2}, on = 1}, {on = 2}} u.place = {x = 1, y = 2, on = 3}\n"
           "u.lamps[1].at[2] = 5 u.place.on = nil\n"
           "local old = u.lamps[2] u.lamps[2] = {on = 6} old.on = 7");
  const Material *material = first_material(fixture);
  assert_int_equal(material->uniforms.count, 4);
  assert_true(material_uniform(material, "lamps[0].at")->numbers[1] == 5);
  assert_true(material_uniform(material, "lamps[1].on")->numbers[0] == 6);
  assert_int_equal(material_uniform(material, "place")->count, 2);
  fixture_destroy(fixture);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(updates_may_add_and_cancel_each_other),
      cmocka_unit_test(only_the_best_fitting_keys_fire),
      cmocka_unit_test(cancelled_keys_leave_the_list_in_its_order),
      cmocka_unit_test(a_running_scene_hears_once_of_a_setting_with_no_effect),
      cmocka_unit_test(restart_may_itself_be_a_handler),
      cmocka_unit_test(a_polled_key_is_listed_with_its_first_help),
      cmocka_unit_test(a_click_tells_what_it_hit),
      cmocka_unit_test(widgets_carry_values_both_ways),
      cmocka_unit_test(a_widget_answers_for_its_later_errors),
      cmocka_unit_test(the_lens_is_checked_whatever_the_order),
      cmocka_unit_test(the_same_values_let_the_window_sleep),
      cmocka_unit_test(nodes_with_one_picture_are_one_batch),
      cmocka_unit_test(uniforms_get_the_names_of_glsl),
      cmocka_unit_test(uniforms_follow_the_table_that_was_given),
      cmocka_unit_test(shaders_know_where_their_text_is),
      cmocka_unit_test(computed_pixels_start_at_the_bottom_left),
      cmocka_unit_test(garbage_from_each_frame_does_not_pile_up),
      cmocka_unit_test(memory_may_run_out_anywhere),
      cmocka_unit_test(what_a_node_no_longer_wears_is_freed_within_the_frame),
      cmocka_unit_test(changes_within_structs_reach_the_material),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
