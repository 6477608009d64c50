// Opens the standard libraries, then takes out or replaces what a script may not have.
#include "script/sandbox/sandbox.h"

#include <string.h>

#include <lualib.h>

#include "script/vm/embedded_lua.h"

enum { RANDOM_SEED = 1969 };

static const char NO_PROGRAMS[] = "a scene cannot run other programs";
static const char NO_WRITING[] = "a scene cannot write or change files";
static const char NO_INPUT[] = "a scene has no standard input; use on_key, or io.open on a file";
static const char NO_DEBUGGING[] = "of the debug library, a scene has only traceback and getinfo";

static const struct {
  const char *library, *name, *reason;
} REFUSED[] = {
    {LUA_IOLIBNAME, "input", NO_INPUT},
    {LUA_IOLIBNAME, "popen", NO_PROGRAMS},
    {LUA_IOLIBNAME, "read", NO_INPUT},
    {LUA_IOLIBNAME, "tmpfile", NO_WRITING},
    {LUA_OSLIBNAME, "execute", NO_PROGRAMS},
    {LUA_OSLIBNAME, "exit", "call scene:quit() instead"},
    {LUA_OSLIBNAME, "remove", NO_WRITING},
    {LUA_OSLIBNAME, "rename", NO_WRITING},
    {LUA_OSLIBNAME, "setlocale", "a scene always has the C locale"},
    {LUA_OSLIBNAME, "tmpname", NO_WRITING},
    {LUA_STRLIBNAME, "dump", "a scene cannot make or load bytecode"},
    {LUA_DBLIBNAME, "sethook", NO_DEBUGGING},
};

static int refuse(lua_State *L) { vm_fail(L, "%s", lua_tostring(L, lua_upvalueindex(1))); }

static void add_refusals(lua_State *L) {
  for (size_t i = 0; i < COUNT_OF(REFUSED); i++) {
    lua_getglobal(L, REFUSED[i].library);
    lua_pushfstring(L, "%s.%s is not available: %s", REFUSED[i].library, REFUSED[i].name,
                    REFUSED[i].reason);
    lua_pushcclosure(L, refuse, 1);
    lua_setfield(L, -2, REFUSED[i].name);
    lua_pop(L, 1);
  }
}

// Replaces a function of the table on top of the stack with one that may call_original.
static void wrap(lua_State *L, const char *name, lua_CFunction wrapper) {
  lua_getfield(L, -1, name);
  lua_pushcclosure(L, wrapper, 1);
  lua_setfield(L, -2, name);
}

// In the wrapper's own frame, so that stack levels and messages are as they would be without it.
static int call_original(lua_State *L) { return lua_tocfunction(L, lua_upvalueindex(1))(L); }

// Scripts stay with the incremental collector: the generational one has had faults that crash.
static int collect_garbage(lua_State *L) {
  vm_poll(L);
  if (strcmp(luaL_optstring(L, 1, ""), "generational") != 0) return call_original(L);
  lua_pushliteral(L, "incremental");
  return 1;
}

static int seed_random(lua_State *L) {
  if (lua_isnone(L, 1)) lua_pushinteger(L, RANDOM_SEED);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  return vm_tail_call(L, lua_gettop(L) - 1, LUA_MULTRET);
}

// The functions on the stack include the engine's own, which must not be called at will.
static int get_info(lua_State *L) {
  bool asks_of_function = lua_isfunction(L, 1);
  call_original(L);
  if (asks_of_function || !lua_istable(L, -1)) return 1;
  int info = lua_gettop(L);
  if (lua_getfield(L, info, "func") == LUA_TFUNCTION) {
    lua_Debug function;
    lua_getinfo(L, ">S", &function);
    if (function.what[0] == 'C' || !strcmp(function.source, "=" EMBEDDED_NAME)) {
      lua_pushnil(L);
      lua_setfield(L, info, "func");
    }
  }
  lua_settop(L, info);
  return 1;
}

// Just nil, with no reason beside it, so that `tonumber(os.getenv "X") or 1` works.
static int get_no_variable(lua_State *L) {
  luaL_checkstring(L, 1);
  luaL_pushfail(L);
  return 1;
}

// Pushes a copy of the table on top of the stack, with only these of its fields.
static void trim_library(lua_State *L, const char *const *names) {
  lua_newtable(L);
  for (; *names; names++) {
    lua_getfield(L, -2, *names);
    lua_setfield(L, -2, *names);
  }
}

static int open_debug(lua_State *L) {
  luaopen_debug(L);
  trim_library(L, (const char *[]){"getinfo", "traceback", NULL});
  wrap(L, "getinfo", get_info);
  return 1;
}

static int open_os(lua_State *L) {
  luaopen_os(L);
  trim_library(L, (const char *[]){"clock", "date", "difftime", "time", NULL});
  lua_pushcfunction(L, get_no_variable);
  lua_setfield(L, -2, "getenv");
  clocks_open(L);
  return 1;
}

// Each library stays on the stack, for the lines after it to change.
void sandbox_open(lua_State *L) {
  luaL_requiref(L, LUA_GNAME, luaopen_base, true);
  wrap(L, "collectgarbage", collect_garbage);
  luaL_setfuncs(L, LOADING_FUNCTIONS, 0);
  lua_register(L, "getmetatable", vm_get_metatable);
  pairs_open(L);
  finalizers_open(L);
  printing_open(L);

  luaL_requiref(L, LUA_COLIBNAME, luaopen_coroutine, true);
  luaL_setfuncs(L, COROUTINE_FUNCTIONS, 0);
  luaL_requiref(L, LUA_STRLIBNAME, luaopen_string, true);
  luaL_setfuncs(L, STRING_FUNCTIONS, 0);
  luaL_requiref(L, LUA_TABLIBNAME, luaopen_table, true);
  luaL_setfuncs(L, TABLE_FUNCTIONS, 0);
  luaL_requiref(L, LUA_MATHLIBNAME, luaopen_math, true);
  wrap(L, "randomseed", seed_random);
  lua_getfield(L, -1, "randomseed");
  lua_call(L, 0, 0);

  luaL_requiref(L, LUA_DBLIBNAME, open_debug, true);
  luaL_requiref(L, LUA_IOLIBNAME, io_open_library, true);
  luaL_requiref(L, LUA_OSLIBNAME, open_os, true);
  luaL_requiref(L, LUA_UTF8LIBNAME, luaopen_utf8, true);
  lua_settop(L, 0);
  add_refusals(L);
  embedded_lua_open(L);
  require_open(L);
}
