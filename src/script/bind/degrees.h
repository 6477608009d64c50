// Angles are in degrees, and most people arrive from libraries that take radians.
#pragma once

#include "script/bind/arguments.h"

void degrees_notice_radians(lua_State *L, Arg arg, float angle);

// Gives one notice a script if the top level passes a round angle in radians, such as math.pi / 2.
static inline void check_degrees(lua_State *L, Arg arg, double angle) {
  if (!scene_of(L)->started && angle != 0 && fabs(angle) < 7)
    degrees_notice_radians(L, arg, (float)angle);
}

static inline double read_degrees(lua_State *L, Arg arg) {
  double angle = read_number(L, arg);
  check_degrees(L, arg, angle);
  return angle;
}
