// The immutable values that scripts compute with. The tests give NULL for anything else, and
// otherwise a pointer that lasts as long as the value.
#pragma once

#include <lua.h>

void vec3_push(lua_State *L, const double parts[3]);
const double *vec3_test(lua_State *L, int index);

// By columns.
void mat4_push(lua_State *L, const double cells[16]);
const double *mat4_test(lua_State *L, int index);

// Red, green, blue and alpha, from 0 to 1.
void color_push(lua_State *L, const double parts[4]);
const double *color_test(lua_State *L, int index);
