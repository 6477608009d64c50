// The global `mouse`, and on_click.
#include "script/bind/handlers.h"
#include "script/bind/node.h"

// Every field that it serves is read only.
static void *input_of(lua_State *L) { return (void *)script_of(L)->setup.input; }

static int call_down(lua_State *L) {
  object_self(L, CLASS_MOUSE);
  Button button = BUTTON_LEFT;
  if (!lua_isnoneornil(L, 2)) button = read_choice(L, ARG(2, "the button"), BUTTON_NAMES);
  lua_pushboolean(L, input_button_down(input_of(L), button));
  return 1;
}

static int call_on_click(lua_State *L) {
  read_function(L, ARG(1, "on_click's argument"));
  handler_create(L, HANDLERS_CLICK, 1, sizeof(Handler), 1);
  handler_enlist(L);
  return 1;
}

static void dispatch(lua_State *L, void *data) {
  const Input *input = input_of(L);
  Hit hit;
  push_hit(L, scene_pick(scene_of(L), input->x, input->y, &hit) ? &hit : NULL);
  int pushed_hit = lua_gettop(L);
  for (Walk walk = walk_begin(L, HANDLERS_CLICK); walk_next(L, &walk);) {
    lua_getiuservalue(L, -1, 1);
    lua_pushvalue(L, pushed_hit);
    lua_pushstring(L, BUTTON_NAMES[*(const Button *)data]);
    lua_call(L, 2, 0);
  }
}

bool script_click(Script *script, Button button, bool *ran, Error *error) {
  if (!handlers_exist(script, HANDLERS_CLICK)) return true;
  *ran = true;
  return vm_call(script, dispatch, &button, error);
}

static const Member MEMBERS[] = {
    {"x", FIELD(input_of, Input, x), .read_only = true},
    {"y", FIELD(input_of, Input, y), .read_only = true},
    {"dx", FIELD(input_of, Input, dx), .read_only = true},
    {"dy", FIELD(input_of, Input, dy), .read_only = true},
    {"wheel", FIELD(input_of, Input, wheel), .read_only = true},
    {"down", .method = call_down},
    {0},
};

void bind_mouse(lua_State *L) {
  static const Class MOUSE_CLASS = {CLASS_MOUSE, "mouse", .members = {MEMBERS}};
  class_open_global(L, &MOUSE_CLASS);
  lua_register(L, "on_click", call_on_click);
}
