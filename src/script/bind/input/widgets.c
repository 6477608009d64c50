// Carries values between the widgets and what they are bound to.
#include <string.h>

#include "script/bind/input/input.h"
#include "script/bind/node/node.h"

// NULL once it is cancelled.
static Widget *widget_of(lua_State *L, const WidgetHandler *handler) {
  return ui_find_widget(&output_of(L)->ui, handler->base.id);
}

// Pushes the object, the key and object[key].
static Arg push_bound_value(lua_State *L, int handler) {
  lua_getiuservalue(L, handler, BOUND_OBJECT);
  bool named = lua_getiuservalue(L, handler, BOUND_KEY) == LUA_TSTRING;
  lua_pushvalue(L, -1);
  lua_gettable(L, -3);
  return ARG(lua_gettop(L), named ? lua_tostring(L, -2) : "the widget's value");
}

// An even scale reads as a vec3, but a slider can set it.
static double read_slider_value(lua_State *L, Arg value) {
  const double *vector = object_test(L, value.index, CLASS_VEC3);
  if (vector && !strcmp(value.name, "scale")) return vector[0];
  if (lua_type(L, value.index) != LUA_TNUMBER) arg_refuse(L, value, "a number, to suit a slider");
  return read_number(L, value);
}

// scene.ambient reads as a number while it is grey.
static Color read_bound_color(lua_State *L, Arg value) {
  if (lua_type(L, value.index) != LUA_TNUMBER || !object_test(L, value.index - 2, CLASS_SCENE))
    return read_color(L, value);
  float grey = glm_clamp_zo(read_float(L, value));
  return (Color){grey, grey, grey, 1};
}

// In the form that the object holds it in, on which the script may rely, and with the same alpha.
static void push_picked_color(lua_State *L, int handler, uint32_t rgba) {
  Arg old = push_bound_value(L, handler);
  Color color = color_unpacked(rgba);
  color.a = read_bound_color(L, old).a;
  size_t length = lua_istable(L, old.index) ? lua_rawlen(L, old.index) : 0;
  if (lua_type(L, old.index) == LUA_TSTRING) {
    lua_pushstring(L, color_code(color_packed(color)).text);
  } else if (object_test(L, old.index, CLASS_VEC3)) {
    push_vector(L, VEC3(color.r, color.g, color.b));
  } else if (length > 0) {
    const float parts[] = {color.r, color.g, color.b, color.a};
    lua_newtable(L);
    for (size_t i = 0; i < length && i < COUNT_OF(parts); i++) {
      push_float(L, parts[i]);
      lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
  } else {
    push_color(L, color);
  }
}

// Whether the choice on top of the stack stands for the value. A colour may be written as a name.
static bool is_choice(lua_State *L, int value) {
  const double *color = object_test(L, value, CLASS_COLOR);
  Color named;
  Error error;
  if (!color || lua_type(L, -1) != LUA_TSTRING) return lua_compare(L, -1, value, LUA_OPEQ);
  return color_parse(lua_tostring(L, -1), &named, &error) && named.r == (float)color[0] &&
         named.g == (float)color[1] && named.b == (float)color[2] && named.a == (float)color[3];
}

// A choice may read back as something else, as a path does as a texture, so the last is tried
// first.
static int find_choice(lua_State *L, int handler, int value) {
  int chosen = ((const WidgetHandler *)lua_touserdata(L, handler))->chosen;
  lua_getiuservalue(L, handler, BOUND_CHOSEN_VALUE);
  if (chosen >= 0 && lua_compare(L, -1, value, LUA_OPEQ)) return chosen;
  lua_getiuservalue(L, handler, BOUND_CHOICES);
  for (int i = 0; lua_rawgeti(L, -1, i + 1) != LUA_TNIL; i++) {
    if (is_choice(L, value)) return i;
    lua_pop(L, 1);
  }
  return -1;
}

double widget_read_value(lua_State *L, int handler) {
  int top = lua_gettop(L);
  WidgetKind kind = ((const WidgetHandler *)lua_touserdata(L, handler))->kind;
  Arg value = push_bound_value(L, handler);
  if (kind == WIDGET_TOGGLE && !lua_isboolean(L, value.index))
    arg_refuse(L, value, "true or false, to suit a toggle");
  double shown = lua_toboolean(L, value.index);
  if (kind == WIDGET_SLIDER) shown = read_slider_value(L, value);
  if (kind == WIDGET_COLOR) shown = color_packed(read_bound_color(L, value));
  if (kind == WIDGET_MENU) shown = find_choice(L, handler, value.index);
  lua_settop(L, top);
  return shown;
}

static const char *push_text(lua_State *L, int handler) {
  int type = lua_getiuservalue(L, handler, BOUND_OBJECT);
  if (type != LUA_TSTRING) {
    lua_call(L, 0, 2);
    if (!lua_isnil(L, -1))
      vm_fail(L, "ui.text's function must return one value; join several with ..");
    lua_pop(L, 1);
  }
  const char *text = lua_isnil(L, -1) ? "" : luaL_tolstring(L, -1, NULL);
  if (lua_getiuservalue(L, handler, BOUND_KEY) == LUA_TNIL) return text;
  return lua_pushfstring(L, "%s: %s", lua_tostring(L, -1), text);
}

static void refresh_text(lua_State *L, int handler) {
  const char *text = push_text(L, handler);
  Scene *scene = scene_of(L);
  Widget *widget = widget_of(L, lua_touserdata(L, handler));
  if (!widget || !strcmp(widget->label, text)) return;
  char *copy = memory_copy_text(scene->budget, text);
  if (!copy) vm_out_of_memory(L);
  memory_free(widget->label);
  widget->label = copy;
  scene_changed(scene);
}

static void refresh_value(lua_State *L, int handler) {
  double value = widget_read_value(L, handler);
  Widget *widget = widget_of(L, lua_touserdata(L, handler));
  if (widget) field_store(L, &widget->value, &value, sizeof value);
}

// A widget goes with the node that it is bound to.
static bool outlived_its_node(lua_State *L, int handler) {
  bool gone =
      lua_getiuservalue(L, handler, BOUND_OBJECT) == LUA_TLIGHTUSERDATA && !node_test(L, -1);
  lua_pop(L, 1);
  if (gone) handler_cancel(L, lua_touserdata(L, handler));
  return gone;
}

void widgets_refresh(lua_State *L, void *nothing) {
  (void)nothing;
  HandlerCursor cursor = handlers_begin(L, HANDLERS_WIDGET);
  for (const WidgetHandler *handler; (handler = handlers_next(L, &cursor));) {
    int index = lua_gettop(L);
    if (handler->kind == WIDGET_TEXT)
      refresh_text(L, index);
    else if (handler->kind != WIDGET_BUTTON && !outlived_its_node(L, index))
      refresh_value(L, index);
  }
}

// Pushes what the user's action stands for. False if it stands for nothing.
static bool push_given(lua_State *L, int index, double given) {
  const WidgetHandler *handler = lua_touserdata(L, index);
  const Widget *widget = widget_of(L, handler);
  if (handler->kind == WIDGET_TOGGLE) {
    lua_pushboolean(L, given != 0);
  } else if (handler->kind == WIDGET_COLOR) {
    push_picked_color(L, index, (uint32_t)given);
  } else if (handler->kind == WIDGET_MENU) {
    if (!(given >= 0 && given < (double)widget->choices.count)) return false;
    lua_getiuservalue(L, index, BOUND_CHOICES);
    lua_rawgeti(L, -1, (lua_Integer)given + 1);
  } else {
    given = fmin(fmax(given, widget->min), widget->max);
    if (handler->whole)
      lua_pushinteger(L, llround(given));
    else
      lua_pushnumber(L, given);
  }
  return true;
}

static void call_on_change(lua_State *L, int handler, int count) {
  if (lua_getiuservalue(L, handler, BOUND_ON_CHANGE) == LUA_TNIL) return;
  lua_insert(L, -count - 1);
  lua_call(L, count, 0);
}

static void give_value(lua_State *L, int index, double given) {
  if (outlived_its_node(L, index) || !push_given(L, index, given)) return;
  int value = lua_gettop(L);
  lua_getiuservalue(L, index, BOUND_OBJECT);
  lua_getiuservalue(L, index, BOUND_KEY);
  lua_pushvalue(L, value);
  lua_settable(L, -3);
  WidgetHandler *handler = lua_touserdata(L, index);
  if (handler->kind == WIDGET_MENU) {
    push_bound_value(L, index);
    lua_setiuservalue(L, index, BOUND_CHOSEN_VALUE);
    handler->chosen = (int)given;
  }
  lua_settop(L, value);
  call_on_change(L, index, 1);
}

void widgets_use(lua_State *L, void *widget_action) {
  const WidgetAction *action = widget_action;
  HandlerCursor cursor = handlers_begin(L, HANDLERS_WIDGET);
  const WidgetHandler *handler = handlers_next(L, &cursor);
  while (handler && handler->base.id != action->id) handler = handlers_next(L, &cursor);
  if (!handler || handler->kind == WIDGET_TEXT) return;
  int index = lua_gettop(L);
  if (handler->kind != WIDGET_BUTTON) {
    give_value(L, index, action->value);
    return;
  }
  lua_getiuservalue(L, index, BOUND_OBJECT);
  lua_call(L, 0, 0);
  call_on_change(L, index, 0);
}
