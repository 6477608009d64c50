// The timeline's bar and buttons, and the trail, in a window of 400 by 300.
#include "fixture.h"
#include "hud/panels/timeline_bar.h"
#include "scene/node/appearance.h"

enum { LEFT = 22, RIGHT = 378, BAR_ROW = 272, BUTTON_ROW = 224 };

static const Marks NO_MARKS = {0};
static const Trail NO_TRAIL = {0};

static TimelineState *open_timeline(Fixture *fixture) {
  fixture->scene->settings.view_cube = false;
  fixture->frame.timeline = (TimelineState){.is_open = true,
                                            .start = 10,
                                            .end = 20,
                                            .playhead = 20,
                                            .marks = &NO_MARKS,
                                            .trail = {&NO_TRAIL, &NO_TRAIL, 0, 99, 99}};
  fixture_draw(fixture);
  return &fixture->frame.timeline;
}

static TimelineAction send(Fixture *fixture, Event event) {
  assert_true(input_apply(&fixture->input, &event));
  return hud_event(fixture->hud, &fixture->frame, &event).timeline;
}

static TimelineAction move(Fixture *fixture, float x, float y) {
  return send(fixture, (Event){EVENT_MOVE, .x = x, .y = y});
}

static TimelineAction press(Fixture *fixture, float x, float y) {
  move(fixture, x, y);
  return send(fixture, (Event){.kind = EVENT_BUTTON_DOWN});
}

static TimelineAction release(Fixture *fixture) {
  return send(fixture, (Event){.kind = EVENT_BUTTON_UP});
}

TEST(the_bar_moves_marks_and_zooms_wherever_an_error_puts_its_panel) {
  Fixture *fixture = *state;
  open_timeline(fixture);
  TimelineAction action = press(fixture, 200, BAR_ROW);
  assert_int_equal(action.command, TIMELINE_MOVE);
  assert_float_equal(action.to, 15, 1e-6);
  error_set(&fixture->error, FAULT_SCENE, "an error that comes during the drag");
  fixture->frame.error = &fixture->error;
  assert_float_equal(move(fixture, LEFT, 20).to, 10, 1e-6);
  release(fixture);
  assert_int_equal(move(fixture, 200, BAR_ROW).command, TIMELINE_NOTHING);

  send(fixture, (Event){EVENT_WHEEL, .steps = 99});
  send(fixture, (Event){EVENT_KEY_DOWN, .press.key = KEY_SHIFT});
  press(fixture, RIGHT, BAR_ROW);
  action = move(fixture, 200, BAR_ROW);
  assert_int_equal(action.command, TIMELINE_MARK);
  assert_float_equal(action.from, 15.25, 1e-6);
  assert_float_equal(action.to, 15, 1e-6);
}

TEST(a_button_acts_when_it_is_let_go_over_it) {
  Fixture *fixture = *state;
  open_timeline(fixture);
  const float places[] = {[TIMELINE_BACK] = 35, 70, 105, 340};
  for (TimelineCommand command = TIMELINE_BACK; command <= TIMELINE_CLOSE; command++) {
    assert_int_equal(press(fixture, places[command], BUTTON_ROW).command, TIMELINE_NOTHING);
    assert_int_equal(release(fixture).command, command);
  }
  press(fixture, places[TIMELINE_CLOSE], BUTTON_ROW);
  move(fixture, 200, 20);
  assert_int_equal(release(fixture).command, TIMELINE_NOTHING);
}

TEST(times_round_as_a_whole) {
  assert_string_equal(time_text(59.996, 2).text, "1:00.00");
  assert_string_equal(time_text(5.26, 1).text, "0:05.3");
  assert_string_equal(time_text(3725, 0).text, "1:02:05");
}

TEST(ghosts_stand_where_the_node_was_within_the_span) {
  Fixture *fixture = *state;
  TimelineState *timeline = open_timeline(fixture);
  for (NodeKind kind = NODE_CUBE; kind <= NODE_SPHERE; kind++) {
    Trail trail = {0};
    NodeId id = node_id(fixture->scene, fixture_node(fixture, kind, "main.lua"));
    for (int i = 0; i <= 30; i++) {
      trail_add(&trail, fixture->scene, id, i / 10.0 + 0.05);
      trail.points.items[i].world.m30 = (float)i / 10 - 1.5F;
    }
    timeline->trail = (ShownTrail){&trail, &NO_TRAIL, 0, 1.1, 99};
    fixture_draw(fixture);
    assert_true(fixture_pixel(fixture, 100, 130)[3] > 20);
    assert_int_equal(fixture_pixel(fixture, 100, 80)[3], 0);
    assert_int_equal(fixture_pixel(fixture, 260, 150)[3], 0);
    trail_free(&trail);
  }
}

static NodeId make_cube(Fixture *fixture, int line, Color color) {
  NodeIndex node = fixture_node(fixture, NODE_CUBE, "main.lua");
  fixture->scene->details.items[node].source.line = line;
  assert_true(node_set_color(fixture->scene, node, color, &fixture->error));
  return node_id(fixture->scene, node);
}

TEST(a_click_selects_and_a_save_that_makes_more_nodes_keeps_the_same_one) {
  const Color red = {1, 0, 0, 1};
  Fixture *fixture = *state;
  open_timeline(fixture);
  NodeId hero = make_cube(fixture, 9, red);
  fixture_click(fixture, 200, 150);
  assert_int_equal(hud_selected(fixture->hud), hero);
  fixture_replace_scene(fixture);
  for (int i = 0; i < 3; i++) make_cube(fixture, 4, COLOR_WHITE);
  hero = make_cube(fixture, 11, red);
  make_cube(fixture, 20, red);
  hud_scene_replaced(fixture->hud, &fixture->frame);
  assert_int_equal(hud_selected(fixture->hud), hero);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(the_bar_moves_marks_and_zooms_wherever_an_error_puts_its_panel),
      FIXTURE_TEST(a_button_acts_when_it_is_let_go_over_it),
      FIXTURE_TEST(times_round_as_a_whole),
      FIXTURE_TEST(ghosts_stand_where_the_node_was_within_the_span),
      FIXTURE_TEST(a_click_selects_and_a_save_that_makes_more_nodes_keeps_the_same_one),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
