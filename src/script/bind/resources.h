// What nodes and materials need of the other resources.
#pragma once

#include "script/bind/handle.h"

// A path on the stack is replaced by its texture, which is loaded once. Nil gives NULL.
Texture *read_texture(lua_State *L, Arg arg);

// The same, but gives the implicit material that all nodes with that texture share.
Material *read_texture_material(lua_State *L, Arg arg);

// The `uniforms` of the material at index 1.
void uniforms_get(lua_State *L);
void uniforms_set(lua_State *L, Arg value);

// Gives one notice if the material's shader has nothing of that name.
void uniform_check_name(lua_State *L, const Material *material, const Uniform *uniform);
