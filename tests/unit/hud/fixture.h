// A HUD before a scene, driven as the app drives it, and the pixels that its draw list comes to.
#pragma once

#include "hud/hud.h"
#include "unit.h"

typedef struct {
  int width, height;
  uint8_t (*pixels)[4]; // red, green, blue, and how much of the pixel is covered
} Painting;

// Pixels, from the first that is included to the first that is not.
typedef struct {
  int left, top, right, bottom;
} Area;

typedef struct {
  Budget budget;
  Scene *scene;
  Ui ui;
  Hud *hud;
  Input input;
  HudFrame frame;
  Painting canvas;
  Error error;
  WidgetAction last_action;
  int actions, passed, inspected; // counts; `passed` is of the events, but for moves, not taken
} Fixture;

#define FIXTURE_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_create, fixture_destroy)

// The state is a Fixture: 400 by 300, with an empty scene seen from (0, 0, 5).
int fixture_create(void **state);
int fixture_destroy(void **state);
// As a reload does.
void fixture_replace_scene(Fixture *fixture);

NodeIndex fixture_node(Fixture *fixture, NodeKind kind, const char *file);
NodeIndex fixture_label(Fixture *fixture, const char *text, Label label);
Widget *fixture_widget(Fixture *fixture, Widget widget, const char *label, int choices);
void fixture_bind(Fixture *fixture, const char *key, const char *help);

void fixture_send(Fixture *fixture, Event event);
void fixture_move(Fixture *fixture, float x, float y);
void fixture_click(Fixture *fixture, float x, float y);
void fixture_drag(Fixture *fixture, float x, float y, float to_x, float to_y);
void fixture_wait(Fixture *fixture, double seconds);

// Draws into the canvas, and gives a hash of its pixels.
uint64_t fixture_draw(Fixture *fixture);
// Around the pixels that the last drawing covered by more than half.
Area fixture_covered(const Fixture *fixture);
const uint8_t *fixture_pixel(const Fixture *fixture, int x, int y);
