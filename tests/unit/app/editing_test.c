// From the pointer and the keys to the file, and back to the scene.
#include <sys/stat.h>
#include <unistd.h>

#include "edit/lua_token.h"
#include "editing.h"
#include "hud/inspector/handles.h"
#include "scene/node/node.h"
#include "scene/picking.h"

static Bytes read_script(void) {
  Bytes bytes = {0};
  assert_int_equal(file_read("main.lua", NULL, &bytes, &fixture.error), READ_OK);
  return bytes;
}

// The text without its numbers, their signs, and the fields x, y and z with the commas they bring.
static void add_skeleton(TextBuilder *skeleton, const char *text) {
  const char *copied = text;
  for (LuaToken token = lua_token_first(text); token.kind; token = lua_token_after(token)) {
    for (; copied < token.start; copied++)
      if (!strchr(" \t\r\n", *copied)) text_add(skeleton, "%c", *copied);
    if (token.kind != TOKEN_NUMBER && !lua_token_is(token, "+ - , = x y z"))
      text_add(skeleton, "%.*s ", (int)token.size, token.start);
    copied = token.start + token.size;
  }
  text_add(skeleton, "%s", copied);
}

static void write_random_script(TextBuilder *script, uint64_t *seed) {
  static const char *const FORMS[] = {
      "cube { name = 'it', parent = p, x = %.1f, y = %.2f, z = %.0f } -- 1, 2",
      "cube{position={%.1f,%.2f,%.3f},parent=p,name='it'}",
      "sphere {\r\n\tname = 'it', -- x = %.1f\r\n\tparent = p,\r\n\ty = %.1f, --[[ %.1f ]]\r\n}",
      "local c = cone { name = 'it', parent = p, spin = 20 }\nc.x, c.y = %.1f, %.2f c:move(vec3(0, "
      "0, %.1f))",
      "for i, v in ipairs { { 90, 0, 0 }, { %.1f, %.1f, %.1f } } do\n  cube { name = i == 2 and "
      "'it' or 'not', parent = p, position = v }\nend",
      "local gap = %.1f for i = 1, 2 do cube { name = i == 2 and 'it' or 'not', visible = i == 2, "
      "parent = p, x = i * gap / 2, y = 1-%.1f, z = 0.5 * %.1f } end",
  };
  float n[15];
  for (size_t i = 0; i < COUNT_OF(n); i++) n[i] = random_between(seed, -1, 1);
  text_add(script, "%scamera.position, camera.target = { %.1f, %.1f, 11 }, { -2, 0, 0 }\r\n",
           n[0] > 0 ? "\xEF\xBB\xBF" : "", 3 * n[1], 6 * n[2]);
  if (n[3] > 0.5F) text_add(script, "camera.projection = 'orthographic'\n");
  text_add(script,
           "local p = group { rotation = { %.0f, %.0f, %.0f }, scale = { %.1f, %.1f, %.1f } }\n",
           180 * n[4], 180 * n[5], 180 * n[6], 1 + n[7] / 2, copysignf(1 + n[8] / 2, n[8]),
           1 + n[9] / 2);
  text_add(script, "p.parent = group { angle = %.0f, scale = %.1f }\n", 90 * n[10], 1 + n[11] / 3);
  text_add(script, FORMS[random_below(seed, COUNT_OF(FORMS))], n[12], fabsf(n[13]), n[14]);
}

TEST(a_node_lands_under_the_pointer_and_only_numbers_change) {
  uint64_t seed = 12;
  for (int round = 0; round < fixture_effort(30, 1500); round++) {
    TextBuilder script = {0}, skeletons[2] = {0};
    write_random_script(&script, &seed);
    open_scene(text_of(&script));
    scene()->settings.paused = true;
    NodeIndex node = node_find(scene(), "it");
    vec2s from = screen_point(node, VEC3(0, 0, 0));
    vec2s to =
        glms_vec2_add(from, VEC2(random_between(&seed, 10, 150), random_between(&seed, -150, 150)));
    Hit hit;
    mat4s to_own = GLMS_MAT4_IDENTITY_INIT;
    if (!scene_pick(scene(), from.x, from.y, &hit) ||
        !matrix_invert(node_world_matrix(scene(), node), &to_own))
      fail_msg("nothing to grab in %s", text_of(&script));
    vec3s grabbed = matrix_point(to_own, hit.point);
    click(from);
    pull(from, to);
    assert_true(glms_vec2_distance(screen_point(node, grabbed), to) < 1.5F); // at once
    button(false);
    settle();

    Bytes edited = read_script();
    float miss = glms_vec2_distance(screen_point(selected(), grabbed), to);
    if (fixture_shown_error(&fixture) || selected() != node || !(miss < 1.5F))
      fail_msg("missed by %g: %s\n%s\n%s", miss, report()->message, text_of(&script), edited.items);
    add_skeleton(&skeletons[0], text_of(&script));
    add_skeleton(&skeletons[1], edited.items);
    assert_string_equal(text_of(&skeletons[0]), text_of(&skeletons[1]));
    tap(KEY_CTRL, 'z');
    assert_file_holds("main.lua", text_of(&script));
    hold(KEY_SHIFT, true);
    tap(KEY_CTRL, 'z');
    assert_file_holds("main.lua", edited.items);
    array_free(&edited);
    array_free(&script.bytes);
    for (int i = 0; i < 2; i++) array_free(&skeletons[i].bytes);
  }
}

TEST(handles_change_one_number_and_ctrl_snaps) {
  open_scene(FRONT "cube { scale = 2 }");
  click(VEC2(805, 305));
  drag(VEC2(895, 300), VEC2(920, 250));
  assert_file_holds("main.lua", FRONT "cube { scale = 2, x = 0.25 }");
  hold(KEY_CTRL, true);
  drag(VEC2(825, 205), VEC2(700, 145));
  assert_file_holds("main.lua", FRONT "cube { scale = 2, x = 0.25, y = 0.5 }");
  drag(VEC2(825 + BOX_REACH, 250), VEC2(825 + 1.45F * BOX_REACH, 250));
  assert_file_holds("main.lua", FRONT "cube { scale = { 3, 2, 2 }, x = 0.25, y = 0.5 }");
  drag(VEC2(785, 290), VEC2(865, 286)); // a little over a quarter of the ring
  assert_file_holds("main.lua", FRONT
                    "cube { scale = { 3, 2, 2 }, x = 0.25, y = 0.5, rotation = { 0, 0, 90 } }");
  hold(KEY_CTRL, false);
  hold(KEY_SHIFT, true);
  drag(VEC2(825, 250 - BOX_REACH), VEC2(825, 250 - BOX_REACH / 2));
  assert_file_holds("main.lua", FRONT
                    "cube { scale = { 1.5, 1, 1 }, x = 0.25, y = 0.5, rotation = { 0, 0, 90 } }");

  open_scene(FRONT "cube { axis = { 0, 0, -2 }, angle = 10 }");
  click(VEC2(805, 305));
  drag(VEC2(760, 340), VEC2(840, 340));
  assert_file_holds("main.lua", FRONT "cube { axis = { 0, 0, -2 }, angle = -80 }");
}

TEST(the_tile_slides_a_node_at_its_level) {
  open_scene("camera.position, camera.target = { 1, 6, 6 }, { -2, 0, 0 } cube { y = 1, parent = "
             "group { scale = 0.5, angle = 20 } }");
  NodeIndex node = 2;
  click(screen_point(node, VEC3(0, 0, 0)));
  Handles handles = handles_of(scene(), node, 0);
  vec2s from =
      glms_vec2_muladds(glms_vec2_add(handles.arrows[0], handles.arrows[2]), 24, handles.origin);
  View view = scene_view(scene());
  Ray ray = view_ray(&view, from.x, from.y);
  vec3s grabbed =
      glms_vec3_muladds(ray.direction, (0.5F - ray.origin.y) / ray.direction.y, ray.origin);
  vec3s wanted =
      glms_vec3_add(matrix_point(node_world_matrix(scene(), node), VEC3(0, 0, 0)), VEC3(-1, 0, 2));
  drag(from, on_screen(&view, glms_vec3_add(grabbed, VEC3(-1, 0, 2))));
  assert_true(glms_vec3_distance(matrix_point(node_world_matrix(scene(), node), VEC3(0, 0, 0)),
                                 wanted) < 0.02F);
  assert_float_equal(value_of(PROPERTY_POSITION).y, 1, 0);
}

TEST(the_panels_numbers_and_colour_are_dragged) {
  open_scene(FRONT "cube { y = 1 }");
  click(VEC2(805, 205));
  drag(VEC2(185, 129), VEC2(160, 140));
  assert_file_holds("main.lua", FRONT "cube { y = 0.75 }");
  click(VEC2(150, 198));
  drag(VEC2(200, 250), VEC2(400, 100));
  assert_file_holds("main.lua", FRONT "cube { y = 0.75, color = '#ff0000' }");
  click(VEC2(280, 215 + 32));
  assert_true(value_of(PROPERTY_COLOR).y == 1 && value_of(PROPERTY_COLOR).x < 0.1F);
}

TEST(the_others_follow_a_drag_and_escape_puts_all_back) {
#define ROW(gap) FRONT "local gap = " gap " for i = 0, 2 do cube { x = -i * gap, scale = 0.5 } end"
  open_scene(ROW("1"));
  click(VEC2(700, 300));
  pull(VEC2(700, 300), VEC2(650, 300));
  settle();
  assert_float_equal(node_properties(scene(), 3).of[PROPERTY_POSITION].x, -3, 0);
  assert_contains(report()->source.text, "gap = 1.5 ");
  uint64_t picture = viewer_picture_key(&fixture.viewer);
  frame();
  assert_true(picture == viewer_picture_key(&fixture.viewer)); // so a still pointer draws nothing
  assert_file_holds("main.lua", ROW("1"));
  tap(0, KEY_ESCAPE);
  button(false);
  settle();
  assert_float_equal(node_properties(scene(), 3).of[PROPERTY_POSITION].x, -2, 0);
  assert_true(selected() == 2 && value_of(PROPERTY_POSITION).x == -1);
  assert_file_holds("main.lua", ROW("1"));
}

TEST(tab_takes_the_next_number) {
  open_scene(FRONT "local a = 1 cube { x = a - 1 }");
  click(VEC2(800, 300));
  pull(VEC2(800, 300), VEC2(850, 300));
  tap(0, KEY_TAB);
  assert_true(report()->choice == 1 && report()->choices == 2);
  button(false);
  settle();
  assert_file_holds("main.lua", FRONT "local a = 1 cube { x = a - 0.5 }");
}

TEST(lights_labels_lines_and_groups_are_selected_and_dragged) {
  const struct {
    const char *before, *after;
    vec2s at;
    int clicks;
  } cases[] = {
      {"light { position = { 0, 0, 0 } }", "light { position = { 0.5, -1, 0 } }", {{802, 302}}, 1},
      {"label { 'Hi' }", "label { 'Hi', x = 0.5, y = -1 }", {{802, 302}}, 1},
      {"label { 'Hi', screen = { -190, 290 } }",
       "label { 'Hi', screen = { -140, 390 } }",
       {{802, 302}},
       1},
      {"axes { size = 2 }", "axes { size = 2, x = 0.5, y = -1 }", {{950, 302}}, 1},
      {"cube { parent = group() }", "cube { parent = group { x = 0.5, y = -1 } }", {{802, 302}}, 2},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    char text[512];
    snprintf(text, sizeof text, FRONT "%s", cases[i].before);
    open_scene(text);
    for (int k = 0; k < cases[i].clicks; k++) click(cases[i].at);
    drag(cases[i].at, glms_vec2_add(cases[i].at, VEC2(50, 100)));
    snprintf(text, sizeof text, FRONT "%s", cases[i].after);
    assert_file_holds("main.lua", text);
  }
  open_scene(FRONT "light { direction = { 0, -1, 0 } }");
  click(VEC2(500, 84));
  drag(VEC2(500, 84), VEC2(900, 300));
  assert_file_holds("main.lua", FRONT "light { direction = { -1, 0, 0 } }");
}

TEST(end_sets_a_node_down_on_what_is_below) {
  const char *const cases[][2] = {
      {"", "2"},
      {"grid { y = -1 }", "-0.5"},
      {"cube { y = -2, scale = { 9, 0.5, 9 } }", "-1.25"},
      {"cylinder { scale = { 0.2, 1, 0.2 } }", "1"},
      {"cube { y = 1.25 }", "2.25"},
      {"cube { x = 1, scale = { 1, 5, 1 } } cube { y = 4 } plane()", "0.5"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    char text[512];
    snprintf(text, sizeof text, FRONT "cube { y = 2 } %s", cases[i][0]);
    open_scene(text);
    click(VEC2(800, 60));
    tap(0, KEY_END);
    snprintf(text, sizeof text, FRONT "cube { y = %s } %s", cases[i][1], cases[i][0]);
    assert_file_holds("main.lua", text);
  }
}

TEST(a_copy_is_selected_and_a_removal_is_undone) {
  open_scene(FRONT "cube()\nsphere { y = 2 }\n");
  click(VEC2(800, 300));
  tap(KEY_CTRL, 'd');
  drag(VEC2(800, 300), VEC2(700, 300));
  assert_file_holds("main.lua", FRONT "cube()\ncube { x = -1 }\nsphere { y = 2 }\n");
  tap(0, KEY_DELETE);
  assert_file_holds("main.lua", FRONT "cube()\nsphere { y = 2 }\n");
  assert_int_equal(selected(), NODE_ROOT);
  tap(KEY_CTRL, 'z');
  assert_float_equal(value_of(PROPERTY_POSITION).x, -1, 0);
  for (int i = 0; i < 3; i++) tap(KEY_CTRL, 'z');
  assert_file_holds("main.lua", FRONT "cube()\nsphere { y = 2 }\n");
}

static void drag_across_a_save(const char *saved) {
  open_scene(FRONT "cube { x = 0 }\n");
  click(VEC2(800, 300));
  pull(VEC2(800, 300), VEC2(850, 300));
  settle();
  scratch_write("main.lua", saved);
  button(false);
  settle();
}

TEST(a_save_of_the_users_is_never_lost) {
  drag_across_a_save("-- new\n" FRONT "cube { x = 0 }\n");
  assert_file_holds("main.lua", "-- new\n" FRONT "cube { x = 0.5 }\n");
  scratch_write("main.lua", FRONT "cube { x = 0.5 }\n-- newer\n");
  tap(KEY_CTRL, 'z');
  assert_file_holds("main.lua", FRONT "cube { x = 0 }\n-- newer\n");
  scratch_write("main.lua", FRONT "cube { x = 7 }\n");
  tap(KEY_CTRL, 'y');
  assert_file_holds("main.lua", FRONT "cube { x = 7 }\n");

  drag_across_a_save(FRONT "cube { x = 0, color = 'red' }\ncube { x = 0 }\n");
  assert_file_holds("main.lua", FRONT "cube { x = 0, color = 'red' }\ncube { x = 0 }\n");
  assert_contains(report()->message, "changed");
  drag_across_a_save(FRONT "cube { x = 0 \n");
  assert_file_holds("main.lua", FRONT "cube { x = 0 \n");
  assert_contains(report()->message, "does not load");
}

TEST(a_save_after_a_quick_undo_and_redo_is_the_users_own) {
  open_scene(FRONT "cube()");
  click(VEC2(800, 300));
  drag(VEC2(800, 300), VEC2(850, 300));
  hold(KEY_CTRL, true);
  hold('z', true);
  tap(0, 'y');
  assert_file_holds("main.lua", FRONT "cube { x = 0.5 }");
  scratch_write("main.lua", FRONT "cube { x = 0.5 } camera.height = 9");
  fixture_settle(&fixture);
  assert_float_equal(scene()->camera.height.value, 9, 0);
}

TEST(delete_pressed_twice_at_once_spares_the_next_node) {
  open_scene(FRONT "cube()\ncube()\n");
  click(VEC2(800, 300));
  hud_select(fixture.viewer.hud, scene(), 1);
  hold(KEY_DELETE, true);
  hold(KEY_DELETE, false);
  tap(0, KEY_DELETE);
  assert_file_holds("main.lua", FRONT "cube()\n");
}

TEST(edits_that_still_wait_are_written_before_the_end) {
  open_scene(FRONT "cube()\n");
  click(VEC2(800, 300));
  for (int i = 0; i < 2; i++) {
    pull(VEC2(800, 300 - 100.0F * (float)i), VEC2(800, 200 - 100.0F * (float)i));
    button(false);
  }
  editor_request(&fixture.viewer.editor, EDIT_COPY);
  pull(VEC2(800, 100), VEC2(900, 100)); // never released
  fixture.viewer.renderer = NULL;       // which all the tests share
  viewer_finish_edits(&fixture.viewer);
  assert_file_holds("main.lua", FRONT "cube { y = 2 }\ncube { y = 2 }\n");
}

TEST(a_drag_that_waits_for_its_release_needs_no_polls) {
  open_scene(FRONT "cube()");
  click(VEC2(800, 300));
  fixture.project.has_threads = false;
  fixture.viewer.editor.load_seconds = 1;
  pull(VEC2(800, 300), VEC2(850, 300));
  assert_false(editor_is_busy(&fixture.viewer.editor));
  button(false);
  fixture.project.has_threads = job_has_threads();
  settle();
  assert_file_holds("main.lua", FRONT "cube { x = 0.5 }");
}

TEST(a_reason_starts_with_its_files_name_as_it_is) {
  scratch_write("my part.lua", "local c = cube() on_update(function() c.x = 0 end)");
  open_scene(FRONT "require 'my part'");
  click(VEC2(800, 300));
  drag(VEC2(800, 300), VEC2(850, 300));
  assert_contains(report()->message, "my part.lua:1 sets");
}

TEST(the_owner_stays) {
  open_scene(FRONT "cube()");
  if (chown("main.lua", 1234, 5678)) skip(); // only an administrator can
  fixture_settle(&fixture);
  click(VEC2(800, 300));
  drag(VEC2(800, 300), VEC2(850, 300));
  assert_file_holds("main.lua", FRONT "cube { x = 0.5 }");
  struct stat status;
  assert_true(!stat("main.lua", &status) && status.st_uid == 1234 && status.st_gid == 5678);
}

TEST(links_and_permissions_stay_and_a_read_only_file_says_so) {
  scratch_write("real.lua", FRONT "cube()");
  assert_true(!chmod("real.lua", 0640) && !symlink("real.lua", "main.lua") &&
              !link("real.lua", "twin.lua"));
  open_scene(NULL);
  click(VEC2(800, 300));
  drag(VEC2(800, 300), VEC2(850, 300));
  assert_file_holds("real.lua", FRONT "cube { x = 0.5 }");
  assert_file_holds("twin.lua", FRONT "cube { x = 0.5 }");
  struct stat status;
  assert_true(!lstat("main.lua", &status) && S_ISLNK(status.st_mode));
  assert_true(!stat("real.lua", &status) && (status.st_mode & 0777) == 0640 &&
              !chmod("real.lua", 0444));
  drag(VEC2(850, 300), VEC2(900, 300));
  assert_contains(report()->message, "read-only");
  assert_file_holds("real.lua", FRONT "cube { x = 0.5 }");
  assert_float_equal(value_of(PROPERTY_POSITION).x, 0.5F, 0);
  assert_int_equal(scratch_count("."), 3);
}

TEST(the_script_never_sees_a_drag_and_a_fitted_camera_stays) {
  open_scene("local c = cube { x = 0 } cube { x = -4 } camera:fit() on_update(function() "
             "assert(c.x == c.data.x) end) c.data.x = c.x");
  Camera camera = scene()->camera;
  vec2s from = screen_point(1, VEC3(0, 0, 0));
  click(from);
  drag(from, glms_vec2_adds(from, 40));
  assert_null(fixture_shown_error(&fixture));
  assert_true(value_of(PROPERTY_POSITION).y < 0 && carry_over_same_pose(&camera, &scene()->camera));
}

static int start(void **state) {
  if (fixture_start_context(state)) return 1;
  renderer = renderer_create(window_gl_function, 0, &fixture.error);
  return !renderer;
}

static int end(void **state) {
  renderer_destroy(renderer);
  return fixture_end_context(state);
}

#define editing_test(name) cmocka_unit_test_setup_teardown(name, scratch_enter, leave)

int main(void) {
  const struct CMUnitTest tests[] = {
      editing_test(a_node_lands_under_the_pointer_and_only_numbers_change),
      editing_test(handles_change_one_number_and_ctrl_snaps),
      editing_test(the_tile_slides_a_node_at_its_level),
      editing_test(the_panels_numbers_and_colour_are_dragged),
      editing_test(the_others_follow_a_drag_and_escape_puts_all_back),
      editing_test(tab_takes_the_next_number),
      editing_test(lights_labels_lines_and_groups_are_selected_and_dragged),
      editing_test(end_sets_a_node_down_on_what_is_below),
      editing_test(a_copy_is_selected_and_a_removal_is_undone),
      editing_test(a_save_of_the_users_is_never_lost),
      editing_test(a_save_after_a_quick_undo_and_redo_is_the_users_own),
      editing_test(delete_pressed_twice_at_once_spares_the_next_node),
      editing_test(edits_that_still_wait_are_written_before_the_end),
      editing_test(a_drag_that_waits_for_its_release_needs_no_polls),
      editing_test(a_reason_starts_with_its_files_name_as_it_is),
      editing_test(the_owner_stays),
      editing_test(links_and_permissions_stay_and_a_read_only_file_says_so),
      editing_test(the_script_never_sees_a_drag_and_a_fitted_camera_stays),
  };
  return cmocka_run_group_tests(tests, start, end);
}
