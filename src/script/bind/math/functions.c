// clamp, lerp, remap, smoothstep and noise.
#include "math/noise.h"
#include "script/bind/math/math.h"

// Gives one of its arguments, so that integers stay integers.
static int call_clamp(lua_State *L) {
  limit_arguments(L, 3, "clamp(value, low, high)");
  double value = read_any_number(L, ARG(1, "the value"));
  if (lua_gettop(L) == 1) {
    lua_pushinteger(L, 0);
    lua_pushinteger(L, 1);
  }
  double least = read_any_number(L, ARG(2, "the lower limit"));
  double most = read_any_number(L, ARG(3, "the upper limit"));
  if (!(least <= most))
    vm_fail(L, "clamp(value, low, high) has a low of %g and a high of %g", least, most);
  if (value < least)
    lua_pushvalue(L, 2);
  else
    lua_pushvalue(L, value > most ? 3 : 1);
  return 1;
}

// Exact at both ends, and where the two are the same.
static double blend(double from, double to, double share) {
  return share == 1 ? to : from + (to - from) * share;
}

// Three numbers in a list may be either, and count as a vector, since a vec3 serves as a colour.
static bool is_color(lua_State *L, int index) {
  if (!lua_istable(L, index))
    return lua_type(L, index) == LUA_TSTRING || object_test(L, index, CLASS_COLOR);
  int top = lua_gettop(L);
  bool found = lua_rawgeti(L, index, 4) != LUA_TNIL || lua_getfield(L, index, "r") != LUA_TNIL;
  lua_settop(L, top);
  return found;
}

// A lone number stands for a grey, or for an even scale.
static void read_end(lua_State *L, Arg arg, bool as_color, double parts[4]) {
  static const Tuple END = {2, 3, {"x", "y", "z"}, .words = "a number, a vector or a color"};
  if (lua_type(L, arg.index) == LUA_TNUMBER) {
    parts[0] = parts[1] = parts[2] = lua_tonumber(L, arg.index);
    parts[3] = 1;
  } else if (as_color) {
    Color color = read_color(L, arg);
    const float given[4] = {color.r, color.g, color.b, color.a};
    for (int i = 0; i < 4; i++) parts[i] = widen(given[i]);
  } else {
    read_any_tuple(L, arg, &END, parts);
  }
}

static int call_lerp(lua_State *L) {
  limit_arguments(L, 3, "lerp(from, to, share)");
  double share = read_any_number(L, ARG(3, "lerp's third argument"));
  if (lua_type(L, 1) == LUA_TNUMBER && lua_type(L, 2) == LUA_TNUMBER) {
    lua_pushnumber(L, blend(lua_tonumber(L, 1), lua_tonumber(L, 2), share));
    return 1;
  }
  bool as_color = is_color(L, 1) || is_color(L, 2);
  double from[4] = {0}, to[4] = {0}, parts[4];
  read_end(L, ARG(1, "lerp's first argument"), as_color, from);
  read_end(L, ARG(2, "lerp's second argument"), as_color, to);
  for (int i = 0; i < 4; i++) parts[i] = blend(from[i], to[i], share);
  if (!as_color) {
    value_push(L, CLASS_VEC3, parts);
    return 1;
  }
  for (int i = 0; i < 4; i++) {
    if (isnan(parts[i])) arg_refuse_number(L, ARG(3, "a blend of colors"), parts[i]);
    parts[i] = fmin(fmax(parts[i], 0), 1);
  }
  value_push(L, CLASS_COLOR, parts);
  return 1;
}

// How far `value` is from `from` to `to`. Where those are the same, it is either there or not.
static double share_between(double value, double from, double to) {
  return from == to ? value >= to : (value - from) / (to - from);
}

static int call_remap(lua_State *L) {
  limit_arguments(L, 5, "remap(value, from_low, from_high, to_low, to_high)");
  double value = read_any_number(L, ARG(1, "the value"));
  double from = read_any_number(L, ARG(2, "from_low")),
         to = read_any_number(L, ARG(3, "from_high"));
  double low = read_any_number(L, ARG(4, "to_low")), high = read_any_number(L, ARG(5, "to_high"));
  lua_pushnumber(L, blend(low, high, share_between(value, from, to)));
  return 1;
}

static int call_smoothstep(lua_State *L) {
  limit_arguments(L, 3, "smoothstep(low, high, value)");
  double from = read_any_number(L, ARG(1, "low")), to = read_any_number(L, ARG(2, "high"));
  double share = share_between(read_any_number(L, ARG(3, "the value")), from, to);
  share = share > 0 ? fmin(share, 1) : 0;
  lua_pushnumber(L, share * share * (3 - 2 * share));
  return 1;
}

static int call_noise(lua_State *L) {
  static const char *const NAMES[] = {"x", "y", "z", "w"};
  double point[NOISE_AXES] = {0};
  if (lua_istable(L, 1) || object_test(L, 1, CLASS_VEC3)) {
    limit_arguments(L, 2, "noise(point, w)");
    read_tuple(L, ARG(1, "the point"), &TUPLE_POINT, point);
    if (!lua_isnoneornil(L, 2)) point[3] = read_number(L, ARG(2, "w"));
  } else {
    limit_arguments(L, NOISE_AXES, "noise(x, y, z, w)");
    for (int i = 0; i < NOISE_AXES; i++)
      if (i == 0 || !lua_isnoneornil(L, i + 1)) point[i] = read_number(L, ARG(i + 1, NAMES[i]));
  }
  lua_pushnumber(L, noise_at(point));
  return 1;
}

const luaL_Reg MATH_FUNCTIONS[] = {{"clamp", call_clamp}, {"lerp", call_lerp},
                                   {"remap", call_remap}, {"smoothstep", call_smoothstep},
                                   {"noise", call_noise}, {0}};
