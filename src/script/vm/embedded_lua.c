#include "script/vm/embedded_lua.h"

#include "base/embedded.h"
#include "base/suggest.h"

#define GLOBALS "mooncube.globals"

static int raise_at_users_line(lua_State *L) {
  bool placed = lua_type(L, 1) == LUA_TSTRING && luaL_optinteger(L, 2, 1) != 0;
  lua_settop(L, 1);
  if (placed) vm_raise_message(L);
  return lua_error(L);
}

static int call_exposed(lua_State *L) {
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  return vm_tail_call(L, lua_gettop(L) - 1, LUA_MULTRET);
}

// vm.expose(f): f as a C function. A tail call to a Lua function would lose the user's line.
// A second argument becomes its second upvalue: f without its checks, for node:animate to compile.
static int expose(lua_State *L) {
  lua_settop(L, 2);
  lua_pushcclosure(L, call_exposed, 2);
  return 1;
}

// vm.source(): the user's line that is running, as an integer for vm.blame.
static int source(lua_State *L) {
  SourceLine place = vm_source(L);
  lua_pushinteger(L, (lua_Integer)((uint64_t)place.file << 32 | (uint32_t)place.line));
  return 1;
}

// vm.file(): the path of that line's file.
static int running_file(lua_State *L) {
  lua_pushstring(L, vm_source_path(L));
  return 1;
}

SourceLine embedded_lua_source(lua_State *L, int index) {
  uint64_t packed = (uint64_t)lua_tointeger(L, index);
  return (SourceLine){(uint32_t)(packed >> 32), (int32_t)(packed & INT32_MAX)};
}

// vm.blame(source): see vm_blame.
static int blame(lua_State *L) {
  vm_blame(L, embedded_lua_source(L, 1));
  return 0;
}

// vm.suggest(typed, names): "; did you mean ...?" with the nearest in the list, or "".
static int suggest(lua_State *L) {
  Suggestion suggestion = {.typed = luaL_checkstring(L, 1)};
  luaL_checktype(L, 2, LUA_TTABLE);
  for (lua_Integer i = 1; lua_rawgeti(L, 2, i) == LUA_TSTRING; i++) {
    vm_poll(L);
    suggestion_offer(&suggestion, lua_tostring(L, -1));
    lua_pop(L, 1);
  }
  lua_pushstring(L, suggestion_hint(&suggestion));
  return 1;
}

// vm.is_node(value)
static int is_node(lua_State *L) {
  lua_pushboolean(L, lua_islightuserdata(L, 1));
  return 1;
}

void embedded_lua_open(lua_State *L) {
  static const luaL_Reg VM[] = {
      {"blame", blame},
      {"expose", expose},
      {"file", running_file},
      {"is_node", is_node},
      {"source", source},
      {"suggest", suggest},
      {0},
  };
  lua_pushglobaltable(L);
  vm_copy_table(L, 2);
  lua_pushvalue(L, -1);
  lua_setfield(L, -2, LUA_GNAME);
  lua_pushcfunction(L, raise_at_users_line);
  lua_setfield(L, -2, "error");
  luaL_newlib(L, VM);
  lua_setfield(L, -2, "vm");
  lua_setfield(L, LUA_REGISTRYINDEX, GLOBALS);
}

void embedded_lua_run(lua_State *L, const char *name, int count) {
  const Embedded *file = embedded_find(lua_pushfstring(L, "src/script/lua/%s.lua", name));
  lua_pop(L, 1);
  if (!file) vm_fail(L, "this build lacks %s.lua", name);
  if (!vm_compile(L, file->bytes, embedded_size(file), "=" EMBEDDED_NAME)) lua_error(L);
  lua_getfield(L, LUA_REGISTRYINDEX, GLOBALS);
  lua_setupvalue(L, -2, 1);
  lua_insert(L, -count - 1);
  lua_call(L, count, 1);
}

void embedded_lua_call(lua_State *L, const char *module, const char *function, int count,
                       int results) {
  lua_getfield(L, LUA_REGISTRYINDEX, module);
  lua_getfield(L, -1, function);
  lua_remove(L, -2);
  lua_insert(L, -count - 1);
  lua_call(L, count, results);
}
