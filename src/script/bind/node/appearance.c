// What a node looks like.
#include "script/bind/node/node.h"
#include "script/bind/resource/resource.h"

static void get_color(lua_State *L) { push_color(L, node_color(scene_of(L), node_self(L))); }

static void set_color(lua_State *L, Arg value) {
  Color color = read_color(L, value);
  node_apply_color(L, node_self(L), color);
}

static void *find_texture(lua_State *L) {
  return node_material(scene_of(L), node_self(L))->texture;
}

static void set_material(lua_State *L, Arg value) {
  Material *material = lua_isnil(L, value.index) ? NULL : ref_read(L, value, CLASS_MATERIAL);
  if (material) ref_pin(L, value.index);
  node_apply_material(L, node_self(L), material);
}

static void get_texture(lua_State *L) {
  layers_refresh(L);
  ref_push(L, CLASS_TEXTURE, find_texture);
}

static void set_texture(lua_State *L, Arg value) {
  Material *material = read_texture_material(L, value);
  node_apply_material(L, node_self(L), material);
}

static void get_visible(lua_State *L) {
  lua_pushboolean(L, !scene_of(L)->nodes.items[node_self(L)].hidden);
}

static void set_visible(lua_State *L, Arg value) {
  bool visible = read_flag(L, value);
  vm_check(L, node_set_visible(scene_of(L), node_self(L), visible, vm_error(L)));
}

static void get_pickable(lua_State *L) {
  lua_pushboolean(L, !scene_of(L)->nodes.items[node_self(L)].unpickable);
}

static void set_pickable(lua_State *L, Arg value) {
  bool pickable = read_flag(L, value);
  node_set_pickable(scene_of(L), node_self(L), pickable);
}

const Member NODE_APPEARANCE_MEMBERS[] = {
    {"color", .get = get_color, .set = set_color},
    {"material", .get = node_push_material, .set = set_material, .kinds = WITH_MATERIAL},
    {"texture", .get = get_texture, .set = set_texture, .kinds = WITH_TEXTURE | KIND(PANEL),
     .overrides = 1},
    {"visible", .get = get_visible, .set = set_visible},
    {"pickable", .get = get_pickable, .set = set_pickable},
    {0},
};
