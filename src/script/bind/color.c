// Colours: the forms in which a script may write one, and the value that it reads back.
#include <string.h>

#include "script/bind/bindings.h"
#include "script/bind/values.h"

typedef struct {
  double r, g, b, a;
} ColorValue;

void color_push(lua_State *L, const double parts[4]) {
  memcpy(object_create(L, CLASS_COLOR, sizeof(ColorValue), 0), parts, sizeof(ColorValue));
}

const double *color_test(lua_State *L, int index) { return object_test(L, index, CLASS_COLOR); }

static void *self(lua_State *L) { return object_self(L, CLASS_COLOR); }

static Color narrow(const double parts[4]) {
  return (Color){(float)parts[0], (float)parts[1], (float)parts[2], (float)parts[3]};
}

float read_color_part(lua_State *L, Arg arg, double part) {
  if (!isfinite(part)) arg_refuse_number(L, arg, part);
  if (part >= 2)
    arg_fail(L, arg, "has a part of %g, but colors run 0..1 and not 0..255; divide by 255", part);
  return part > 1 ? 1 : (float)(part > 0 ? part : 0);
}

static Color read_color_text(lua_State *L, Arg arg) {
  int cache = push_table(L, TABLE_COLORS);
  lua_pushvalue(L, arg.index);
  if (lua_rawget(L, cache) == LUA_TNIL) {
    Color color;
    Error error;
    if (!color_parse(read_text(L, arg), &color, &error)) vm_raise(L, &error);
    push_color(L, color);
    lua_pushvalue(L, arg.index);
    lua_pushvalue(L, -2);
    lua_rawset(L, cache);
  }
  Color color = narrow(lua_touserdata(L, -1));
  lua_settop(L, cache - 1);
  return color;
}

Color read_color(lua_State *L, Arg arg) {
  static const Tuple COLOR = {
      3, 4, {"r", "g", "b", "a"}, "a color such as \"red\", \"#f80\" or {1, 0.5, 0}"};
  if (lua_type(L, arg.index) == LUA_TSTRING) return read_color_text(L, arg);
  double parts[4] = {0, 0, 0, 1};
  const double *value = color_test(L, arg.index);
  if (value)
    memcpy(parts, value, sizeof parts);
  else
    read_any_tuple(L, arg, &COLOR, parts);
  for (int i = 0; i < 4; i++) parts[i] = read_color_part(L, arg, parts[i]);
  return narrow(parts);
}

static int equal(lua_State *L) {
  const double *a = color_test(L, 1), *b = color_test(L, 2);
  lua_pushboolean(L, a && b && a[0] == b[0] && a[1] == b[1] && a[2] == b[2] && a[3] == b[3]);
  return 1;
}

static int to_string(lua_State *L) {
  const ColorValue *color = self(L);
  char text[96];
  snprintf(text, sizeof text, "color(%.7g, %.7g, %.7g, %.7g)", color->r, color->g, color->b,
           color->a);
  lua_pushstring(L, text);
  return 1;
}

static int refuse_change(lua_State *L) {
  vm_fail(L, "a color cannot be changed; assign a whole new one, as in "
             "node.color = {1, node.color.g, node.color.b}");
}

static int call_hsv(lua_State *L) {
  static const Range SHARE = {-FLT_MAX, 1.999, "in 0..1 (rather than 0..100 or 0..255)"};
  double hue = read_number(L, ARG(1, "the hue")), shares[2] = {1, 1};
  for (int i = 0; i < 2; i++) {
    if (lua_isnoneornil(L, i + 2)) continue;
    Arg share = ARG(i + 2, i ? "the value" : "the saturation");
    shares[i] = fmin(fmax(read_within(L, share, &SHARE), 0), 1);
  }
  Color color = color_from_hsv(hue, shares[0], shares[1]);
  Arg alpha = ARG(4, "the alpha");
  if (!lua_isnoneornil(L, 4)) color.a = read_color_part(L, alpha, read_number(L, alpha));
  push_color(L, color);
  return 1;
}

static const Member MEMBERS[] = {
    {"r", FIELD(self, ColorValue, r), .read_only = true},
    {"g", FIELD(self, ColorValue, g), .read_only = true},
    {"b", FIELD(self, ColorValue, b), .read_only = true},
    {"a", FIELD(self, ColorValue, a), .read_only = true},
    {0},
};

static const luaL_Reg METAMETHODS[] = {
    {"__eq", equal},
    {"__tostring", to_string},
    {"__newindex", refuse_change},
    {0},
};

void bind_color(lua_State *L) {
  static const Class COLOR_CLASS = {CLASS_COLOR, "color", {MEMBERS}, METAMETHODS, .parts = 4};
  class_open(L, &COLOR_CLASS);
  lua_register(L, "hsv", call_hsv);
}
