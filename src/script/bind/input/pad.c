// The global `pad`. Its buttons are keys.
#include "input/gamepad.h"
#include "script/bind/input/input.h"

static void push_axis(lua_State *L, PadAxis axis) {
  output_of(L)->uses_gamepad = true;
  push_float(L, gamepad_axis(script_of(L)->setup.input->axes, axis));
}

static void get_left_x(lua_State *L) { push_axis(L, AXIS_LEFT_X); }
static void get_left_y(lua_State *L) { push_axis(L, AXIS_LEFT_Y); }
static void get_right_x(lua_State *L) { push_axis(L, AXIS_RIGHT_X); }
static void get_right_y(lua_State *L) { push_axis(L, AXIS_RIGHT_Y); }
static void get_left_trigger(lua_State *L) { push_axis(L, AXIS_LEFT_TRIGGER); }
static void get_right_trigger(lua_State *L) { push_axis(L, AXIS_RIGHT_TRIGGER); }

static const Member MEMBERS[] = {
    {"left_x", .get = get_left_x},
    {"left_y", .get = get_left_y},
    {"right_x", .get = get_right_x},
    {"right_y", .get = get_right_y},
    {"left_trigger", .get = get_left_trigger},
    {"right_trigger", .get = get_right_trigger},
    {0},
};

const Class PAD_CLASS = {CLASS_PAD, "pad", {MEMBERS}, .is_global = true};
