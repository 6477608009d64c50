#include "script/sandbox/sandbox.h"

#include <lualib.h>

static int print(lua_State *L) {
  const Host *host = script_of(L)->setup.host;
  int count = lua_gettop(L);
  for (int i = 1; i <= count; i++) {
    size_t size = 0;
    const char *text = luaL_tolstring(L, i, &size);
    if (i > 1) host->print(host->context, "\t", 1);
    host->print(host->context, text, size);
    lua_pop(L, 1);
  }
  host->print(host->context, "\n", 1);
  return 0;
}

void sandbox_open(lua_State *L) {
  luaL_openlibs(L);
  lua_register(L, "print", print);
  lua_pushglobaltable(L);
  finalizers_open(L);
  lua_pop(L, 1);
}
