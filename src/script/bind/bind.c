#include "script/bind/bind.h"

#include <string.h>

#include "script/bind/bindings.h"

static void open_tables(lua_State *L, Bindings *bindings) {
  lua_createtable(L, 0, 1);
  lua_pushliteral(L, "v");
  lua_setfield(L, -2, "__mode");
  for (int table = 0; table < TABLE_COUNT; table++) {
    lua_newtable(L);
    if (table == TABLE_COLORS || table == TABLE_HANDLES || table == TABLE_SCRATCH) {
      lua_pushvalue(L, -2);
      lua_setmetatable(L, -2);
    }
    bindings->tables[table] = luaL_ref(L, LUA_REGISTRYINDEX);
  }
  lua_pop(L, 1);
}

void bind_open(lua_State *L) {
  Bindings *bindings = memset(lua_newuserdatauv(L, sizeof *bindings, 0), 0, sizeof *bindings);
  lua_rawsetp(L, LUA_REGISTRYINDEX, bindings);
  script_of(L)->bindings = bindings;
  open_tables(L, bindings);

  bind_vec3(L);
  bind_mat4(L);
  bind_color(L);
  bind_maths(L);
  bind_nodes(L);
  bind_meshes(L);
  bind_textures(L);
  bind_shaders(L);
  bind_materials(L);
  bind_scene(L);
  bind_camera(L);
  bind_handlers(L);
  bind_keys(L);
  bind_mouse(L);
  bind_ui(L);
}
