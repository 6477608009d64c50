// Our pattern matcher, which the time limit can stop, must give what Lua's own does.
#include <lualib.h>

#include "lua_host.h"

#define SCRIPT FUZZ_FOLDER "/patterns.lua"

static lua_State *plain_lua(void) {
  static lua_State *L;
  if (L) return L;
  L = luaL_newstate();
  luaL_openlibs(L);
  require(luaL_dofile(L, SCRIPT) == LUA_OK);
  return L;
}

static void compare(lua_State *L, void *data) {
  (void)data;
  size_t size = 0, our_size = 0, their_size = 0;
  const char *input = lua_tolstring(L, 1, &size);
  lua_pushvalue(L, 1);
  lua_call(L, 1, 1);
  lua_State *plain = plain_lua();
  lua_getglobal(plain, "describe");
  lua_pushlstring(plain, input, size);
  lua_call(plain, 1, 1);
  const char *ours = lua_tolstring(L, -1, &our_size),
             *theirs = lua_tolstring(plain, -1, &their_size);
  bool same = our_size == their_size && !memcmp(ours, theirs, our_size);
  if (!same) fprintf(stderr, "ours:\n%s\nLua's:\n%s\n", ours, theirs);
  require(same);
  lua_pop(plain, 1);
}

FUZZ_TARGET {
  lua_host_call(SCRIPT, "describe", compare, data, size);
  return 0;
}
