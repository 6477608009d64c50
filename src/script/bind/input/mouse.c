// The global `mouse`, and on_click.
#include "script/bind/input/input.h"
#include "script/bind/scene/scene.h"

// Every field that it serves is read only.
static void *input_of(lua_State *L) { return (void *)script_of(L)->setup.input; }

static bool is_locked(lua_State *L) {
  return output_of(L)->wants_mouse && !script_of(L)->setup.input->mouse_is_freed;
}

static void get_locked(lua_State *L) { lua_pushboolean(L, is_locked(L)); }

static void set_locked(lua_State *L, Arg value) {
  output_of(L)->asks_for_mouse = output_of(L)->wants_mouse = read_flag(L, value);
}

// A locked mouse points at the middle of the picture.
static vec2s place_of(lua_State *L) {
  const Input *input = input_of(L);
  if (is_locked(L)) return (vec2s){{scene_of(L)->width / 2, scene_of(L)->height / 2}};
  return (vec2s){{input->x, input->y}};
}

static void get_x(lua_State *L) { push_float(L, place_of(L).x); }
static void get_y(lua_State *L) { push_float(L, place_of(L).y); }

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
  push_pick(L, place_of(L).x, place_of(L).y);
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
