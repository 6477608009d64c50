#include "script/bind/bind.h"

#include <string.h>

#include <lauxlib.h>

#include "script/bind/values.h"

static void value_push(lua_State *L, const char *type, const double *parts, size_t count) {
  memcpy(lua_newuserdatauv(L, count * sizeof *parts, 0), parts, count * sizeof *parts);
  luaL_setmetatable(L, type);
}

void vec3_push(lua_State *L, const double parts[3]) { value_push(L, "vec3", parts, 3); }
void mat4_push(lua_State *L, const double cells[16]) { value_push(L, "mat4", cells, 16); }
void color_push(lua_State *L, const double parts[4]) { value_push(L, "color", parts, 4); }
const double *vec3_test(lua_State *L, int index) { return luaL_testudata(L, index, "vec3"); }
const double *mat4_test(lua_State *L, int index) { return luaL_testudata(L, index, "mat4"); }
const double *color_test(lua_State *L, int index) { return luaL_testudata(L, index, "color"); }

void bind_open(lua_State *L) {
  luaL_newmetatable(L, "vec3");
  luaL_newmetatable(L, "mat4");
  luaL_newmetatable(L, "color");
  lua_pop(L, 3);
}

void bind_run_updates(lua_State *L, double dt) {
  (void)L;
  (void)dt;
}
