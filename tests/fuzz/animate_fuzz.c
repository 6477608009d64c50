// node:animate gives what its loop gives, errors included. The input chooses the function.
#include "lua_host.h"

enum { INPUT = 1 };

static int run_handler(lua_State *L) {
  lua_getiuservalue(L, 1, 1);
  lua_replace(L, 1);
  lua_call(L, 2, 0);
  return 0;
}

static void compare(lua_State *L, void *data) {
  (void)data;
  scene_of(L)->started = true;
  scene_of(L)->time = 1.7;
  lua_pushvalue(L, INPUT);
  lua_pushcfunction(L, run_handler);
  lua_call(L, 2, 0);
  scene_end_frame(scene_of(L));
}

FUZZ_TARGET {
  lua_host_call(FUZZ_FOLDER "/animate.lua", "compare", compare, data, size);
  return 0;
}
