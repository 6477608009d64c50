#include "script/bind/bind.h"

#include <string.h>

#include "script/bind/body/body.h"
#include "script/bind/input/input.h"
#include "script/bind/math/math.h"
#include "script/bind/node/node.h"
#include "script/bind/resource/resource.h"
#include "script/bind/scene/scene.h"
#include "script/bind/sound/sound.h"

static const Class *const CLASSES[] = {
    &VEC3_CLASS,    &MAT4_CLASS,   &MAT4_LIBRARY,   &COLOR_CLASS, &MESH_CLASS,
    &TEXTURE_CLASS, &SHADER_CLASS, &MATERIAL_CLASS, &SCENE_CLASS, &CAMERA_CLASS,
    &HANDLER_CLASS, &MOUSE_CLASS,  &PAD_CLASS,      &UI_LIBRARY,  &JOINT_CLASS,
};

void bind_open(lua_State *L) {
  Bindings *bindings = memset(lua_newuserdatauv(L, sizeof *bindings, 0), 0, sizeof *bindings);
  lua_rawsetp(L, LUA_REGISTRYINDEX, bindings);
  script_of(L)->bindings = bindings;
  for (int table = 0; table < TABLE_COUNT; table++) {
    if (table == TABLE_COLORS || table == TABLE_REFS || table == TABLE_SCRATCH)
      vm_push_weak_table(L, "v");
    else
      lua_newtable(L);
    bindings->tables[table] = luaL_ref(L, LUA_REGISTRYINDEX);
  }

  for (size_t i = 0; i < COUNT_OF(CLASSES); i++) class_open(L, CLASSES[i]);
  bind_nodes(L);
  bind_offscreen(L);
  bind_sounds(L);
  class_extend(L, CLASS_NODE, NODE_BODY_MEMBERS);
  class_extend(L, CLASS_SCENE, SCENE_BODY_MEMBERS);
  lua_pushglobaltable(L);
  luaL_setfuncs(L, MATH_FUNCTIONS, 0);
  luaL_setfuncs(L, KEY_FUNCTIONS, 0);
  luaL_setfuncs(L, TOUCH_FUNCTIONS, 0);
  lua_pop(L, 1);
}
