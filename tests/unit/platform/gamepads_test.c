// Gamepads as a window meets them, by way of SDL's virtual joystick.
#include <SDL.h>

#include "input/input_file.h"
#include "platform/window.h"
#include "unit.h"

static int open_window(void **state) {
  *state = window_create_headless(&(Error){0});
  return !*state;
}

static int close_window(void **state) {
  window_destroy(*state);
  return 0;
}

// As the lines of a recording.
static void assert_polls(Window *window, const char *wanted) {
  Events events = {0};
  TextBuilder lines = {0};
  window_poll(window, &events);
  for (size_t i = 0; i < events.count; i++)
    if (events.items[i].kind != EVENT_RESIZE)
      text_add(&lines, "%s", input_file_line(&events.items[i], 0, 60).text + strlen("0 "));
  assert_string_equal(text_of(&lines), wanted);
  array_free(&lines.bytes);
  array_free(&events);
}

static SDL_Joystick *plug_in(Window *window) {
  int place = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                        SDL_CONTROLLER_BUTTON_MAX, 0);
  SDL_Joystick *joystick = SDL_JoystickOpen(place);
  assert_non_null(joystick);
  SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_TRIGGERLEFT, INT16_MIN);
  SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MIN);
  assert_polls(window, "");
  return joystick;
}

static void pull_out(SDL_Joystick *joystick) {
  for (int place = 0; place < SDL_NumJoysticks(); place++)
    if (SDL_JoystickGetDeviceInstanceID(place) == SDL_JoystickInstanceID(joystick))
      SDL_JoystickDetachVirtual(place);
  SDL_JoystickClose(joystick);
}

TEST(none_is_looked_for_until_a_scene_uses_one) {
  window_use_gamepads(*state, false);
  assert_polls(*state, "");
  assert_false(SDL_WasInit(SDL_INIT_JOYSTICK));
  window_use_gamepads(*state, true);
  assert_true(SDL_WasInit(SDL_INIT_JOYSTICK));
  SDL_JoystickSetVirtualButton(plug_in(*state), SDL_CONTROLLER_BUTTON_START, 1);
  assert_polls(*state, "press pad:start\n");
  window_use_gamepads(*state, false);
  assert_false(SDL_WasInit(SDL_INIT_JOYSTICK));
  assert_polls(*state, "release pad:start\n");
}

TEST(sticks_point_up_and_are_silent_at_rest_and_all_is_released_when_it_goes) {
  window_use_gamepads(*state, true);
  SDL_Joystick *pad = plug_in(*state);
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 3000);
  assert_polls(*state, "");
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, INT16_MIN);
  assert_polls(*state, "axis left_y 1\n");
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MAX);
  assert_polls(*state, "axis right_trigger 1\npress pad:right_trigger\n");
  SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT, 1);
  assert_polls(*state, "press pad:left\n");
  pull_out(pad);
  assert_polls(
      *state, "axis left_y 0\naxis right_trigger 0\nrelease pad:left\nrelease pad:right_trigger\n");
}

TEST(two_act_as_one) {
  window_use_gamepads(*state, true);
  SDL_Joystick *first = plug_in(*state), *second = plug_in(*state);
  SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, 1);
  SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_A, 1);
  assert_polls(*state, "press pad:a\n");
  SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, INT16_MIN);
  SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTX, 9000);
  assert_polls(*state, "axis left_x -1\n");
  pull_out(first);
  assert_polls(*state, "");
  pull_out(second);
  assert_polls(*state, "axis left_x 0\nrelease pad:a\n");
}

#define WITH_WINDOW(test) cmocka_unit_test_setup_teardown(test, open_window, close_window)

int main(void) {
  const struct CMUnitTest tests[] = {
      WITH_WINDOW(none_is_looked_for_until_a_scene_uses_one),
      WITH_WINDOW(sticks_point_up_and_are_silent_at_rest_and_all_is_released_when_it_goes),
      WITH_WINDOW(two_act_as_one),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
