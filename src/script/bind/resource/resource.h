// Meshes, textures, shaders and materials.
#pragma once

#include "script/bind/core/named_args.h"
#include "script/bind/core/resource_ref.h"

extern const Class MESH_CLASS, TEXTURE_CLASS, SHADER_CLASS, MATERIAL_CLASS;

enum { TEXTURE_KIND_PICTURE, TEXTURE_KIND_CANVAS };

// Changes `sampling` by the values of filter, wrap and mipmaps, which start at index `first`.
Sampling read_sampling(lua_State *L, int first, Sampling sampling);

// A path on the stack is replaced by its texture, which is loaded once. Nil gives NULL.
Texture *read_texture(lua_State *L, Arg arg);
// The same, but it may also be a cube map.
Texture *read_any_texture(lua_State *L, Arg arg);

// The same, but gives the implicit material that all nodes with that texture share.
Material *read_texture_material(lua_State *L, Arg arg);

// Call before anything can see the maps that models go without in the plain look.
void materials_load_deferred_maps(lua_State *L);

// Each that can be set tells where it lies in a Material.
extern const Member MATERIAL_MEMBERS[];

// Those in draw_state.c.
void material_get_cull(lua_State *L);
void material_set_cull(lua_State *L, Arg value);
void material_get_blend(lua_State *L);
void material_set_blend(lua_State *L, Arg value);
void material_get_depth_write(lua_State *L);
void material_set_depth_write(lua_State *L, Arg value);
void material_get_stencil(lua_State *L);
void material_set_stencil(lua_State *L, Arg value);

// An implicit material, borrowed until the next layers_refresh, that follows the other two. If
// `top` is partial, it is `base` but for what was assigned to `top`. If not it is `top`, which
// takes the texture of `base` while it has a shader and no texture.
Material *layers_combine(lua_State *L, Material *top, Material *base);
// Brings all those up to date. Call it before they are drawn or read.
void layers_refresh(lua_State *L);

static inline bool layers_are_stale(const Script *script) {
  const Bindings *bindings = script->bindings;
  return bindings->layered_count && bindings->layered_edits != script->setup.scene->resources.edits;
}

// The `uniforms` of the material at index 1.
void uniforms_get(lua_State *L);
void uniforms_set(lua_State *L, Arg value);

// Brings each material in line with the table that it was given as its `uniforms`.
void uniforms_update(lua_State *L);
// Gives one notice if the material's shader has nothing of that name.
void uniform_check_name(lua_State *L, const Material *material, const Uniform *uniform);
