// Which text a gesture changes, as trial loads find it.
#include "platform/scratch.h"
#include "runtime/editing/worker.h"
#include "runtime/editing/write.h"
#include "runtime/step.h"

typedef struct {
  char text[8192]; // of the first file that changes, or ""
  char message[320];
  int loads, polls, choices;
  NodeId selected;
} Result;

static const char *scene_path = "main.lua";
static bool has_threads = true;
static void (*use_world)(World *world); // as the user would have, before the gesture

static Result ask(const char *script, EditRequest request) {
  if (script) scratch_write("main.lua", script);
  RunSettings settings = {.scene = scene_path,
                          .width = 800,
                          .height = 600,
                          .fps = 60,
                          .timeout = 600,
                          .memory = 256 * MEBIBYTE};
  Project project;
  Error error;
  assert_true(project_open(&project, &settings, &error));
  project.has_threads &= has_threads;
  World *world = world_create(&project, &error);
  if (!world_load(world, &error) || !world_trial_step(world, &error)) fail_msg("%s", error.message);
  if (use_world) use_world(world);
  NodeChange *change = &request.change;
  if (change->node)
    change->from = node_properties(world->scene, node_from_id(world->scene, change->node))
                       .of[change->property];
  for (int i = 0; i < 3; i++)
    if (isnan(change->to.raw[i])) change->to.raw[i] = change->from.raw[i];

  Result result = {0};
  Worker worker = {0};
  Proposal proposal = {0};
  assert_true(worker_start(&worker, world, request));
  job_wait(worker.job);
  worker.job = NULL;
  while (!worker_poll(&worker, &proposal)) result.polls++;
  Edit edit = {0};
  assert_true(edit_from_patch(&edit, &(Excerpt){0}, &proposal.patch, &worker.trials->files));
  if (edit.files.count)
    snprintf(result.text, sizeof result.text, "%s", edit.files.items[0].after.items);
  memcpy(result.message, proposal.message, sizeof result.message);
  result.loads = worker.trials->loads;
  result.choices = proposal.choices;
  result.selected = proposal.selected;
  edit_free(&edit);
  proposal_free(&proposal);
  worker_close(&worker);
  world_destroy(world);
  project_close(&project);
  return result;
}

#define SAME NAN

static EditRequest change_of(NodeId node, NodeProperty property, vec3s to) {
  float tolerance = property == PROPERTY_COLOR ? 0.5F / 255 : 0.005F;
  return (EditRequest){.kind = EDIT_CHANGE,
                       .change = {.node = node,
                                  .property = property,
                                  .to = to,
                                  .tolerance = glms_vec3_broadcast(tolerance)}};
}

static EditRequest x_of(NodeId node, float x) {
  return change_of(node, PROPERTY_POSITION, VEC3(x, SAME, SAME));
}

static void assert_gives(Result result, const char *wanted) {
  if (strcmp(result.text, wanted) != 0)
    fail_msg("got \"%s\" (%s), not \"%s\"", result.text, result.message, wanted);
}

static void assert_refused(Result result, const char *reason) {
  assert_gives(result, "");
  assert_contains(result.message, reason);
}

TEST(the_number_that_moves_fewest_others_changes) {
  const struct {
    NodeId node;
    const char *script, *old, *new;
  } cases[] = {
      {1, "cube { x = %s, y = 1 }", "1", "2.5"},
      {1, "cube { position = vec3(%s, 1, 1) }", "-1", "2.5"},
      {1, "local c = cube { x = 1 }\nc.x = %s", "1", "2.5"},
      {1, "local c = cube()\nc:move { %s, 0, 0 }", "0", "2.5"},
      {1, "cube { matrix = mat4.translate { %s, 0, 0 } }", "1", "2.5"},
      {2, "for _, x in ipairs { 1, %s, 1 } do cube { x = x * 1 + 0 } end", "1", "2.5"},
      {2, "local gap = %s for i = 1, 3 do cube { x = i * gap } end", "1.5", "1.25"},
      {3, "local gap = %s for i = 1, 3 do cube { x = (i - 1) * gap } end", "1.5", "1.25"},
      {1, "local s = 2 cube { scale = s, x = s / %s }", "2", "0.8"},
      {1, "local a = 1 cube { x = math.sin(a) + %s }", "0.5", "1.66"},
      {1, "cube { x = math.sqrt(%s) }", "1", "6.25"},
      {2, "local function at(x) cube { x = x } end at(1) at(%s)", "1", "2.5"},
      {1, "local s = keep { x = %s } cube { x = s.x }", "1", "2.5"},
      {1, "local c = cube { x = %s } on_update(function(dt) c.position = { c.x, dt, 0 } end)", "1",
       "2.5"},
      {1, "local a = 3 cube { y = a, x = a %s }", "+ 1", "- 0.5"},
      {1, "--[[ x = 1 ]] s = [=[ ]] 1 ]=]\rcube { x = %s }\r", "0x1p-1", "2.5"},
      {1, "cube { x = - -%s }", "5E-1", "2.5"},
      {1, "light { position = { %s, 2, 3 } }", "1", "2.5"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    char before[256], after[256];
    snprintf(before, sizeof before, cases[i].script, cases[i].old);
    snprintf(after, sizeof after, cases[i].script, cases[i].new);
    assert_gives(ask(before, x_of(cases[i].node, 2.5F)), after);
  }
}

TEST(what_is_missing_is_added_to_the_right_call) {
  assert_gives(ask("cube() cube() cube()", x_of(2, 1)), "cube() cube { x = 1 } cube()");
  assert_gives(ask("cube { parent = cube { y = 1 } }", x_of(1, 2)),
               "cube { parent = cube { x = 2, y = 1 } }");
  assert_gives(ask("local make = sphere\nmake { y = 1 }", x_of(1, 2)),
               "local make = sphere\nmake { x = 2, y = 1 }");
  assert_gives(ask("cube():move { 0, 1, 0 }", change_of(1, PROPERTY_SCALE, VEC3(2, 2, 2))),
               "cube { scale = 2 }:move { 0, 1, 0 }");
  assert_gives(ask("panel { anchor = 'top' }", change_of(1, PROPERTY_SCREEN, VEC3(-5, 20, 0))),
               "panel { anchor = 'top', screen = { -5, 20 } }");
  assert_gives(ask("label 'Hi'", x_of(1, 2)), "label { 'Hi', x = 2 }");
  assert_gives(ask("local c = cube { x = 1 }\nc:clone()", x_of(2, 2)),
               "local c = cube { x = 1 }\nc:clone { x = 2 }");
  assert_gives(ask("cube{y=1}", change_of(1, PROPERTY_ROTATION, VEC3(0, 15, 0))),
               "cube{y=1, rotation={0, 15, 0}}");
  assert_gives(ask("cube()", change_of(1, PROPERTY_SCALE, VEC3(2, 2, 2))), "cube { scale = 2 }");
  assert_gives(ask("light()", change_of(1, PROPERTY_DIRECTION, VEC3(1, SAME, SAME))),
               "light { direction = { 1, -0.8, -0.5 } }");
}

TEST(scales_and_colours_keep_their_form_where_they_can) {
  assert_gives(ask("cube { scale = 3 }", change_of(1, PROPERTY_SCALE, VEC3(2, 2, 2))),
               "cube { scale = 2 }");
  assert_gives(ask("cube { scale = 0.3 }", change_of(1, PROPERTY_SCALE, VEC3(SAME, 2, SAME))),
               "cube { scale = { 0.3, 2, 0.3 } }");
  EditRequest orange = change_of(1, PROPERTY_COLOR, VEC3(1, 128.0F / 255, 0));
  assert_gives(ask("cube()", orange), "cube { color = \"#ff8000\" }");
  assert_gives(ask("local c = 'teal' cube { color = c }", orange),
               "local c = '#ff8000' cube { color = c }");
  assert_gives(ask("cube { color = '#1238' }", orange), "cube { color = '#ff800088' }");
  assert_gives(ask("cube { color = { 0, 0, 1, 0.5 } }", orange),
               "cube { color = { 1, 0.502, 0, 0.5 } }");
  assert_contains(ask("cube { color = hsv(20, 0.9, 0.9) }", orange).text, "hsv(30");
}

TEST(numbers_that_work_together_are_solved_together) {
  const char *script = "local r, a = 2, 0.5 cube { x = r * math.cos(a), z = r * math.sin(a) }";
  assert_contains(
      ask(script, change_of(1, PROPERTY_POSITION, VEC3(3 * cosf(1), SAME, 3 * sinf(1)))).text,
      "r, a = 3");
  Result result =
      ask("local d = 1 cube { x = d, y = d }", change_of(1, PROPERTY_POSITION, VEC3(2, 4, SAME)));
  assert_gives(result, "local d = 3 cube { x = d, y = d }");
  assert_contains(result.message, "no nearer");
}

TEST(the_next_choice_is_another_number) {
  EditRequest request = x_of(1, 4);
  const char *const wanted[] = {"local a = 3 cube { x = a + 1 }", "local a = 2 cube { x = a + 2 }"};
  Result first = ask("local a = 2 cube { x = a + 1 }", request);
  assert_gives(first, wanted[0]);
  for (request.choice = 1; request.choice < 4; request.choice++) {
    Result result = ask(NULL, request);
    assert_gives(result, wanted[request.choice % 2]);
    assert_int_equal(result.choices, 2);
  }
}

static void run_a_second(World *world) {
  for (int i = 0; i < 10; i++) world_step(world, 0.1, &(Events){0}, &(StepHooks){0});
}

TEST(what_cannot_change_is_refused_with_its_line) {
  assert_refused(
      ask("local c = cube { x = 0 }\non_update(function(_, t)\nc.x = 2 * math.sin(t) end)",
          x_of(1, 1)),
      "main.lua:3 sets its x in every frame");
  assert_refused(
      ask("local g = group() cube { parent = g }\non_update(function()\ng:assign('x', { 0 }) end)",
          x_of(2, 1)),
      "main.lua:3 sets");
  assert_refused(ask("local c = cube()\nc.x = math.random()", x_of(1, 2)),
                 "reaches its x, which main.lua:2 sets");
  assert_refused(ask("local n = 3 for i = 1, n do cube { x = n } end", x_of(1, 3.5F)), "No number");
  assert_refused(ask("for x = 0, 1 do cube { position = { x, 1, 1 } } end", x_of(1, 3)),
                 "No number");
  assert_refused(ask("cube { x = math.sin(1) }", x_of(1, 2)),
                 "No value of the number at main.lua:1");
  use_world = run_a_second;
  assert_refused(
      ask("local c = cube { x = 1 } on_update(function(dt) c.x = c.x + dt end)", x_of(1, 5)),
      "has changed its x");
  assert_refused(ask("after(0.5, function() cube { x = 1 } end)", x_of(1, 2)),
                 "while the scene ran");
  use_world = NULL;
}

TEST(a_number_that_would_make_a_loop_endless_is_passed_over) {
  has_threads = false;
  assert_gives(
      ask("local n, step = 0, 1 while n ~= 2 do n = n + step end local gap = 1 cube { x = n * gap "
          "}",
          x_of(1, 3)),
      "local n, step = 0, 1 while n ~= 2 do n = n + step end local gap = 1.5 cube { x = n * gap }");
  has_threads = true;
}

TEST(a_list_in_another_file_changes_there) {
  scratch_write("places.lua", "return { { 1, 2, 3 }, { 1, 2, 3 } }");
  assert_gives(ask("for _, p in ipairs(require 'places') do cube { position = p } end", x_of(2, 5)),
               "return { { 1, 2, 3 }, { 5, 2, 3 } }");
}

TEST(each_of_the_ten_cubes_has_its_own_entry) {
  scene_path = "example:ten_cubes";
  for (int cube = 0; cube < 10; cube++) {
    Result result = ask(NULL, change_of(2 * (NodeId)cube + 2, PROPERTY_POSITION, VEC3(7, 8, 9)));
    const char *line = strstr(result.text, "local places");
    for (int i = 0; line && i <= cube; i++) line = strchr(line, '\n') + 1;
    assert_true(line && line == strstr(result.text, "  { 7, 8, 9 },\n"));
    assert_in_range(result.loads, 1, 8);
  }
  scene_path = "main.lua";
}

TEST(the_examples_change_where_a_reader_would_look) {
  const struct {
    const char *scene;
    NodeId node;
    const char *said; // in the text, or else in the message
  } cases[] = {
      {"example:hanoi", 2, "x = -0.75 * (i - 2)"},
      {"example:boats", 2, "roughness = 0.25 }, x = 0.75 }"},
      {"example:boats", 3, "sets its x in every frame"},
      {"example:marble", 1, "cube { x = 0.75, scale"},
      {"example:steer", 1, "No number"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    scene_path = cases[i].scene;
    Result result = ask(NULL, x_of(cases[i].node, 0.75F));
    assert_contains(result.text[0] ? result.text : result.message, cases[i].said);
  }
  scene_path = "main.lua";
}

TEST(hundreds_of_numbers_take_tens_of_loads_and_may_take_many_polls) {
  TextBuilder script = {0};
  for (int i = 0; i < 200; i++)
    text_add(&script, "%scube{x=%d,y=1,z=2}\n", i == 77 ? "gap = 1.5\n" : "", i);
  text_add(&script, "for i = 1, 4 do sphere { x = i * gap } end");
  has_threads = false;
  Result result = ask(text_of(&script), x_of(202, 5));
  has_threads = true;
  assert_contains(result.text, "gap = 2.5\n");
  assert_in_range(result.loads, 1, 30);
  assert_in_range(result.polls, 1, result.loads);
  array_free(&script.bytes);
}

TEST(a_statement_is_copied_or_removed_if_it_made_nothing_else) {
  EditRequest copy = {.kind = EDIT_COPY, .change.node = 2},
              removal = {.kind = EDIT_REMOVE, .change.node = 2};
  Result result = ask("cube() cube { x = 1 } cube()", copy);
  assert_gives(result, "cube() cube { x = 1 } cube { x = 1 } cube()");
  assert_int_equal(result.selected, 3);
  assert_gives(ask(NULL, removal), "cube() cube()");
  assert_gives(ask("local make = cube\ncube { y = 1 } make { y = 2 } cube()", removal),
               "local make = cube\ncube { y = 1 } cube()");
  assert_refused(ask("for i = 1, 3 do cube() end", removal), "makes other nodes too");
  assert_refused(ask(NULL, copy), "makes other nodes too");
  assert_refused(ask("cube()\nlocal c = cube()\non_key('k', function() c.x = 1 end)", removal),
                 "Line 3 still uses 'c'");
  assert_refused(ask("cube()\nlocal g = group()\ncube { parent = g }", copy), "carries");
  assert_refused(ask("cube()\nlocal function f() return cube() end f()", removal), "no statement");
}

static void move_camera(World *world) {
  world->scene->camera.position = VEC3(1, 2, 6);
  world->scene->camera.target = VEC3(0, 0.5F, 0);
}

static void use_widgets(World *world) {
  const double values[] = {0.75, 1, 1, 3};
  for (size_t i = 0; i < world->output.ui.widgets.count; i++) {
    const Widget *widget = &world->output.ui.widgets.items[i];
    WidgetAction action = {widget->id, widget->kind == WIDGET_COLOR ? 0x3366FFFFU : values[i]};
    assert_true(script_use_widget(world->script, action, &(Error){0}));
  }
  run_a_second(world);
}

TEST(the_camera_and_the_widgets_are_written) {
  EditRequest view = {.kind = EDIT_VIEW};
  Result same = ask("cube()", view);
  assert_true(!same.text[0] && !same.message[0]);
  use_world = move_camera;
  assert_gives(ask("cube()\r\n", view),
               "cube()\r\ncamera.position = { 1, 2, 6 }\r\ncamera.target = { 0, 0.5, 0 }\r\n");
  assert_gives(ask("camera.fov, camera.position = 30, vec3(1.0, 0, 5) -- eye\ncube()", view),
               "camera.fov, camera.position = 30, vec3(1.0, 2, 6) -- eye\ncamera.target = { 0, "
               "0.5, 0 }\ncube()");
  assert_gives(ask("camera.position = {0, 0, 5}\ncube() camera:fit()\nreturn", view),
               "camera.position = {0, 0, 5}\ncube() camera:fit()\ncamera.position = {1, 2, "
               "6}\ncamera.target = {0, 0.5, 0}\nreturn");
#define FORMULA "local d = 5\ncamera.position = { 0, d / 2, --[[ far ]] d }\n"
  assert_gives(ask(FORMULA, view),
               FORMULA "camera.position = { 1, 2, 6 }\ncamera.target = { 0, 0.5, 0 }\n");
  assert_refused(ask("on_update(function(_, t) camera.position = { t, 0, 5 } end)", view),
                 "moves the camera");
  use_world = use_widgets;
#define WIDGETS(more)                                                                              \
  "ui.slider(s, 'a', 0, 1, { label = 'A' }) ui.toggle(s, 'on') ui.menu(s, 'm', { 'x', 'y' "        \
  "})\n" more "ui.slider(scene, 'speed', 0, 4)"
  assert_gives(
      ask("local s = keep { b = 0, a = 0, off = false, on = false, m = 'x' }\n" WIDGETS(""), view),
      "local s = keep { b = 0, a = 0.75, off = false, on = true, m = 'y' }\n" WIDGETS(
          "scene.speed = 3\n"));
#define COLORS(name, list, more)                                                                   \
  "local s = keep { a = '" name "', b = { " list                                                   \
  ", 0.5 } } ui.color(s, 'a') ui.color(s, 'b')\n" more "ui.color(scene, 'background')"
  assert_gives(ask(COLORS("red", "1, 0, 0", ""), view),
               COLORS("#3366ff", "0.2, 0.4, 1", "scene.background = '#3366ff'\n"));
  use_world = NULL;
}

int main(void) {
  const struct CMUnitTest tests[] = {
      scratch_test(the_number_that_moves_fewest_others_changes),
      scratch_test(what_is_missing_is_added_to_the_right_call),
      scratch_test(scales_and_colours_keep_their_form_where_they_can),
      scratch_test(numbers_that_work_together_are_solved_together),
      scratch_test(the_next_choice_is_another_number),
      scratch_test(what_cannot_change_is_refused_with_its_line),
      scratch_test(a_number_that_would_make_a_loop_endless_is_passed_over),
      scratch_test(a_list_in_another_file_changes_there),
      scratch_test(each_of_the_ten_cubes_has_its_own_entry),
      scratch_test(the_examples_change_where_a_reader_would_look),
      scratch_test(hundreds_of_numbers_take_tens_of_loads_and_may_take_many_polls),
      scratch_test(a_statement_is_copied_or_removed_if_it_made_nothing_else),
      scratch_test(the_camera_and_the_widgets_are_written),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
