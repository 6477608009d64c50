// The global `mouse`, and on_click.
#include "script/bind/core/pointer.h"
#include "script/bind/input/input.h"
#include "script/bind/scene/scene.h"

// Every field that it serves is read only.
static void *input_of(lua_State *L) { return (void *)script_of(L)->setup.input; }

static void get_locked(lua_State *L) { lua_pushboolean(L, pointer_is_locked(L)); }

static void set_locked(lua_State *L, Arg value) {
  output_of(L)->asks_for_mouse = output_of(L)->wants_mouse = read_flag(L, value);
}

static void get_x(lua_State *L) { push_float(L, pointer_place(L).x); }
static void get_y(lua_State *L) { push_float(L, pointer_place(L).y); }

static int call_down(lua_State *L) {
  limit_arguments(L, 2, "mouse:down(button)");
  object_self(L, CLASS_MOUSE);
  Button button = BUTTON_LEFT;
  if (!lua_isnoneornil(L, 2)) button = read_choice(L, ARG(2, "the button"), BUTTON_NAMES);
  lua_pushboolean(L, input_button_down(input_of(L), button));
  return 1;
}

static int call_on_click(lua_State *L) {
  limit_arguments(L, 1, "on_click(handler)");
  return handler_add(L, HANDLERS_CLICK, "on_click's argument");
}

void mouse_dispatch_click(lua_State *L, void *button) {
  push_pick(L, pointer_place(L).x, pointer_place(L).y);
  int pushed_hit = lua_gettop(L);
  for (HandlerCursor cursor = handlers_begin(L, HANDLERS_CLICK); handlers_next(L, &cursor);) {
    lua_getiuservalue(L, -1, 1);
    lua_pushvalue(L, pushed_hit);
    lua_pushstring(L, BUTTON_NAMES[*(const Button *)button]);
    lua_call(L, 2, 0);
  }
}

static const Member MEMBERS[] = {
    {"x", .get = get_x},
    {"y", .get = get_y},
    {"dx", FIELD(input_of, Input, dx), .read_only = true},
    {"dy", FIELD(input_of, Input, dy), .read_only = true},
    {"wheel", FIELD(input_of, Input, wheel), .read_only = true},
    {"locked", .get = get_locked, .set = set_locked},
    {"down", .method = call_down},
    {0},
};

const Class MOUSE_CLASS = {
    CLASS_MOUSE, "mouse", {MEMBERS}, .globals = {{"on_click", call_on_click}}, .is_global = true};
