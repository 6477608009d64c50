#include "fixture.h"
#include "scene/node/appearance.h"
#include "scene/node/node.h"
#include "scene/node/transform.h"

static void fill(char *text, size_t capacity, const char *pattern) {
  for (size_t i = 0; i + 1 < capacity; i++) text[i] = pattern[i % strlen(pattern)];
  text[capacity - 1] = '\0';
}

static Error *show_long_error(Fixture *fixture) {
  Error *error = &fixture->error;
  *error = (Error){.line = 12};
  fill(error->file, sizeof error->file, "folder/");
  fill(error->message, sizeof error->message, "wörds and words ");
  fill(error->excerpt, sizeof error->excerpt, "cube{} ");
  fill(error->trace, sizeof error->trace, "main.lua:3: in function\n");
  fixture->frame.error = error;
  fixture->scene->settings.view_cube = false;
  return error;
}

TEST(the_error_panel_keeps_to_the_bottom_third_and_lets_drags_through) {
  Fixture *fixture = *state;
  show_long_error(fixture);
  for (int height = 90; height < 700; height += 101) {
    fixture->scene->height = (float)height;
    fixture_draw(fixture);
    Area area = fixture_covered(fixture);
    assert_in_range(height - area.top, height / 4, height / 3);
    assert_true(area.left == 0 && area.right == 400 && area.bottom == height);
  }
  fixture_drag(fixture, 100, fixture->scene->height - 9, 160, 9);
  assert_int_equal(fixture->passed, 2);
}

TEST(a_small_error_panel_shows_the_end_of_the_path_the_line_and_the_hint) {
  Fixture *fixture = *state;
  Error *error = show_long_error(fixture);
  uint64_t before = fixture_draw(fixture);
  error->file[0] = 'F';
  assert_true(fixture_draw(fixture) == before);
  char *letters[] = {&error->file[sizeof error->file - 2], error->message, error->excerpt};
  for (size_t i = 0; i < COUNT_OF(letters); i++) {
    *letters[i] = '%';
    assert_true(fixture_draw(fixture) != before);
    before = fixture_draw(fixture);
  }
  fixture->frame.script_stopped = true;
  assert_true(fixture_draw(fixture) != before);
}

TEST(notices_keep_off_the_centre_and_leave_no_trace) {
  Fixture *fixture = *state;
  fixture->scene->settings.view_cube = false;
  uint64_t before = fixture_draw(fixture);
  char text[900];
  for (int i = 0; i < 9; i++) {
    fill(text, sizeof text / (size_t)(9 - i), "notice ");
    hud_notice(fixture->hud, text, fixture->frame.now);
    assert_true(fixture_draw(fixture) != before);
    assert_true(fixture_covered(fixture).top > 152);
  }
  fixture_wait(fixture, 1.9);
  assert_true(fixture_draw(fixture) == before);
  hud_notice(fixture->hud, "from before the clock was set back", fixture->frame.now + 1000);
  assert_true(fixture_draw(fixture) == before);
}

TEST(a_slow_load_and_a_pause_show) {
  Fixture *fixture = *state;
  uint64_t plain = fixture_draw(fixture);
  fixture->frame.loading = 0.19;
  assert_true(fixture_draw(fixture) == plain);
  fixture->frame.loading = 0.21;
  assert_true(fixture_draw(fixture) != plain);
  fixture->frame.loading = 0;
  fixture->scene->settings.paused = true;
  assert_true(fixture_draw(fixture) != plain);
}

TEST(help_follows_the_bindings_and_the_camera_and_scrolls) {
  Fixture *fixture = *state;
  static const WindowKey without_escape[] = {{KEY_F(1), "help", NULL}, {0}};
  hud_toggle(fixture->hud, PANEL_HELP);
  fixture_bind(fixture, "escape", "open the menu");
  uint64_t before = fixture_draw(fixture);
  fixture->frame.window_keys = without_escape;
  fixture_bind(fixture, "escape", NULL);
  assert_true(fixture_draw(fixture) == before);
  fixture->scene->camera.controls = CONTROLS_FLY;
  assert_true(fixture_draw(fixture) != before);
  for (int i = 0; i < 40; i++) fixture_bind(fixture, "shift+x", "turn");
  before = fixture_draw(fixture);
  assert_true(fixture_covered(fixture).top == 10 && fixture_covered(fixture).bottom == 290);
  fixture_move(fixture, 200, 150);
  fixture_send(fixture, (Event){.kind = EVENT_WHEEL, .steps = -99});
  assert_true(fixture_draw(fixture) != before);
  assert_int_equal(fixture->passed, 0);
}

TEST(stats_change_twice_a_second) {
  Fixture *fixture = *state;
  hud_toggle(fixture->hud, PANEL_STATS);
  fixture_wait(fixture, 0.6);
  uint64_t before = fixture_draw(fixture);
  fixture->frame.stats.frame_ms = 9;
  fixture_wait(fixture, 0.1);
  assert_true(fixture_draw(fixture) == before);
  fixture_wait(fixture, 0.5);
  assert_true(fixture_draw(fixture) != before);
}

TEST(stats_say_that_a_still_scene_is_at_rest_whatever_the_pace) {
  Fixture *fixture = *state;
  hud_toggle(fixture->hud, PANEL_STATS);
  fixture_wait(fixture, 1.1);
  uint64_t moving = fixture_draw(fixture);
  fixture->frame.scene_was_still = true;
  fixture_wait(fixture, 1.1);
  uint64_t resting = fixture_draw(fixture);
  assert_true(resting != moving);
  for (int i = 0; i < 20; i++) {
    fixture->frame.now += 0.05;
    fixture->frame.stats.frame_ms = i;
    fixture_wait(fixture, 1.0 / 60);
    assert_true(fixture_draw(fixture) == resting);
  }
  fixture->frame.stats.frame_ms = 0;
  fixture->frame.scene_was_still = false;
  fixture_wait(fixture, 0.55);
  assert_true(fixture_draw(fixture) == moving);
}

static int covered_height(Fixture *fixture) {
  fixture_draw(fixture);
  Area area = fixture_covered(fixture);
  return area.bottom - area.top;
}

TEST(stats_grow_to_say_what_animate_compiled_and_why_not) {
  Fixture *fixture = *state;
  fixture->scene->settings.view_cube = false;
  hud_toggle(fixture->hud, PANEL_STATS);
  int plain = covered_height(fixture);
  fixture->ui.animations.compiled = 100;
  int compiled = covered_height(fixture);
  strcpy(fixture->ui.animations.reason, "main.lua:3: it calls 'random'");
  assert_true(plain < compiled && compiled < covered_height(fixture));
}

static int count_red(Fixture *fixture) {
  int count = 0;
  fixture_draw(fixture);
  for (int i = 0; i < fixture->canvas.width * fixture->canvas.height; i++)
    count += fixture->canvas.pixels[i][0] > 128 && fixture->canvas.pixels[i][1] == 0;
  return count;
}

TEST(stats_and_notices_keep_off_the_labels_in_the_corners) {
  Fixture *fixture = *state;
  fixture->scene->width = fixture->scene->height = 600;
  for (int x = -20; x <= 20; x += 40) {
    Label label = {.on_screen = true, .screen = {{(float)x, -16}}};
    NodeIndex node = fixture_label(fixture, "Score: 12\nBest: 40", label);
    assert_true(node_set_color(fixture->scene, node, (Color){1, 0, 0, 1}, &fixture->error));
  }
  int red = count_red(fixture);
  uint64_t before = fixture_draw(fixture);
  hud_toggle(fixture->hud, PANEL_STATS);
  hud_notice(fixture->hud, "Reloaded", fixture->frame.now);
  fixture->scene->settings.paused = true;
  assert_true(fixture_draw(fixture) != before);
  assert_int_equal(count_red(fixture), red);
}

// A cube in the middle of a wide picture, whose front reaches 80 pixels each way.
static NodeIndex stage(Fixture *fixture, NodeKind kind, const char *file) {
  fixture->scene->width = 1000;
  fixture->scene->camera.projection = PROJECTION_ORTHOGRAPHIC;
  fixture->scene->camera.height = (OptionalFloat){true, 300.0F / 160};
  return fixture_node(fixture, kind, file);
}

static bool is_marked(Fixture *fixture, int x, int y) {
  fixture_draw(fixture);
  const uint8_t *pixel = fixture_pixel(fixture, x, y);
  return pixel[0] > 200 && pixel[2] < 99;
}

TEST(the_inspector_marks_a_clicked_point_and_follows_it) {
  Fixture *fixture = *state;
  NodeIndex node = stage(fixture, NODE_CUBE, "main.lua");
  fixture_click(fixture, 540, 150);
  hud_toggle(fixture->hud, PANEL_INSPECTOR);
  fixture_drag(fixture, 500, 150, 540, 150);
  assert_int_equal(fixture->inspected, 0);
  fixture_click(fixture, 540, 150);
  assert_true(fixture->inspected == 1 && fixture->passed == 6);
  assert_true(is_marked(fixture, 540, 150) && is_marked(fixture, 580, 100));
  node_rotate(fixture->scene, node, 90, VEC3(0, 0, 1));
  assert_true(is_marked(fixture, 500, 110) && !is_marked(fixture, 540, 150));
  node_remove(fixture->scene, node);
  stage(fixture, NODE_CUBE, "main.lua");
  assert_false(is_marked(fixture, 580, 100));
}

TEST(a_sphere_is_outlined_by_its_circle_alone) {
  Fixture *fixture = *state;
  stage(fixture, NODE_SPHERE, "main.lua");
  hud_toggle(fixture->hud, PANEL_INSPECTOR);
  camera_orbit(&fixture->scene->camera, 170, 20); // from where its seam shows
  fixture_click(fixture, 500, 150);
  fixture_draw(fixture);
  int sectors[24] = {0};
  for (int y = 0; y < 300; y++) {
    for (int x = 400; x < 600; x++) {
      const uint8_t *pixel = fixture_pixel(fixture, x, y);
      double reach = hypot(x - 499.5, y - 149.5);
      if (pixel[0] < 200 || pixel[2] > 99 || reach < 6) continue;
      assert_float_equal(reach, 80, 2);
      sectors[(int)((atan2(y - 149.5, x - 499.5) / GLM_PI + 1) * 12)]++;
    }
  }
  for (size_t i = 0; i < COUNT_OF(sectors); i++) assert_true(sectors[i] > 10);
}

TEST(in_a_small_window_the_inspector_gives_way_to_the_stats) {
  Fixture *fixture = *state;
  fixture->scene->settings.view_cube = false;
  hud_toggle(fixture->hud, PANEL_STATS);
  fixture_draw(fixture);
  Area stats = fixture_covered(fixture);
  fixture_node(fixture, NODE_CUBE, "main.lua");
  hud_toggle(fixture->hud, PANEL_INSPECTOR);
  fixture_click(fixture, 200, 150);
  fixture_draw(fixture);
  for (int x = 0; x < 400; x++) assert_int_equal(fixture_pixel(fixture, x, stats.top - 3)[3], 0);
  assert_true(fixture_pixel(fixture, 20, stats.top - 12)[3] > 128);
}

TEST(in_a_narrow_upright_window_the_inspector_leaves_the_middle_free) {
  Fixture *fixture = *state;
  fixture->scene->height = 560;
  fixture_node(fixture, NODE_CUBE, "main.lua");
  hud_toggle(fixture->hud, PANEL_INSPECTOR);
  fixture_click(fixture, 200, 280);
  fixture_draw(fixture);
  assert_true(fixture_pixel(fixture, 20, 200)[3] > 128);
  assert_int_equal(fixture_pixel(fixture, 20, 270)[3], 0);
}

TEST(a_selection_outlasts_a_reload_if_its_node_does) {
  Fixture *fixture = *state;
  hud_toggle(fixture->hud, PANEL_INSPECTOR);
  for (int change = 0; change < 3; change++) {
    fixture_replace_scene(fixture);
    stage(fixture, NODE_CUBE, "main.lua");
    fixture_click(fixture, 540, 150);
    fixture_replace_scene(fixture);
    stage(fixture, change == 1 ? NODE_SPHERE : NODE_CUBE, change == 2 ? "other.lua" : "main.lua");
    hud_scene_replaced(fixture->hud, &fixture->frame);
    assert_int_equal(is_marked(fixture, 540, 150), change == 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(the_error_panel_keeps_to_the_bottom_third_and_lets_drags_through),
      FIXTURE_TEST(a_small_error_panel_shows_the_end_of_the_path_the_line_and_the_hint),
      FIXTURE_TEST(notices_keep_off_the_centre_and_leave_no_trace),
      FIXTURE_TEST(a_slow_load_and_a_pause_show),
      FIXTURE_TEST(help_follows_the_bindings_and_the_camera_and_scrolls),
      FIXTURE_TEST(stats_change_twice_a_second),
      FIXTURE_TEST(stats_grow_to_say_what_animate_compiled_and_why_not),
      FIXTURE_TEST(stats_say_that_a_still_scene_is_at_rest_whatever_the_pace),
      FIXTURE_TEST(stats_and_notices_keep_off_the_labels_in_the_corners),
      FIXTURE_TEST(a_sphere_is_outlined_by_its_circle_alone),
      FIXTURE_TEST(in_a_small_window_the_inspector_gives_way_to_the_stats),
      FIXTURE_TEST(in_a_narrow_upright_window_the_inspector_leaves_the_middle_free),
      FIXTURE_TEST(the_inspector_marks_a_clicked_point_and_follows_it),
      FIXTURE_TEST(a_selection_outlasts_a_reload_if_its_node_does),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
