// What a node looks like.
#include "script/bind/node.h"
#include "script/bind/resources.h"

#define WITH_MATERIAL (((1U << NODE_KIND_COUNT) - 1) & ~(KIND(LIGHT) | KIND(LABEL)))
#define WITH_TEXTURE (WITH_MATERIAL & ~(KIND(AXES) | KIND(GRID)))

static void *detail_of(lua_State *L) { return &scene_of(L)->details.items[node_self(L)]; }

static NodeIndex next_part(lua_State *L, NodeIndex top, NodeIndex node) {
  return node_kind(L, top) == NODE_MODEL ? model_next_part(L, top, node) : NODE_ROOT;
}

void node_paint(lua_State *L, NodeIndex node, Color color) {
  Error error;
  for (NodeIndex part = node; part; part = next_part(L, node, part))
    if (!node_set_color(scene_of(L), part, color, &error)) vm_raise(L, &error);
}

static void node_dress(lua_State *L, NodeIndex node, Material *material) {
  Error error;
  for (NodeIndex part = node; part; part = next_part(L, node, part))
    if (!node_set_material(scene_of(L), part, material, &error)) vm_raise(L, &error);
}

static void set_color(lua_State *L, Arg value) {
  Color color = read_color(L, value);
  node_paint(L, node_self(L), color);
}

static void *find_material(lua_State *L) { return node_material(scene_of(L), node_self(L)); }
static void *find_texture(lua_State *L) { return ((const Material *)find_material(L))->texture; }

// An implicit material is shared behind the script's back, so the node first gets one of its own.
// A model of several parts has none until it is given one: theirs are their own.
static void get_material(lua_State *L) {
  NodeIndex node = node_self(L);
  const Material *material = find_material(L);
  if (!material->implicit) {
    handle_push(L, CLASS_MATERIAL, find_material);
  } else if (next_part(L, node, node)) {
    lua_pushnil(L);
    return;
  } else {
    Error error;
    handle_create(L, CLASS_MATERIAL);
    Material *copy = material_copy(material, &error);
    handle_adopt(L, copy, &error);
    node_dress(L, node, copy);
  }
  handle_pin(L, lua_gettop(L));
}

static void set_material(lua_State *L, Arg value) {
  Material *material = lua_isnil(L, value.index) ? NULL : handle_read(L, value, CLASS_MATERIAL);
  if (material) handle_pin(L, value.index);
  node_dress(L, node_self(L), material);
}

static void get_texture(lua_State *L) { handle_push(L, CLASS_TEXTURE, find_texture); }

static void set_texture(lua_State *L, Arg value) {
  Material *material = read_texture_material(L, value);
  node_dress(L, node_self(L), material);
}

static void get_visible(lua_State *L) {
  lua_pushboolean(L, !scene_of(L)->nodes.items[node_self(L)].hidden);
}

static void set_visible(lua_State *L, Arg value) {
  bool visible = read_flag(L, value);
  Error error;
  if (!node_set_visible(scene_of(L), node_self(L), visible, &error)) vm_raise(L, &error);
}

static void get_pickable(lua_State *L) {
  lua_pushboolean(L, !scene_of(L)->nodes.items[node_self(L)].unpickable);
}

static void set_pickable(lua_State *L, Arg value) {
  bool pickable = read_flag(L, value);
  node_set_pickable(scene_of(L), node_self(L), pickable);
}

const Member NODE_LOOK_MEMBERS[] = {
    {"color", FIELD(detail_of, NodeDetail, color), .set = set_color},
    {"material", .get = get_material, .set = set_material, .kinds = WITH_MATERIAL},
    {"texture", .get = get_texture, .set = set_texture, .kinds = WITH_TEXTURE, .shorthand = true},
    {"visible", .get = get_visible, .set = set_visible},
    {"pickable", .get = get_pickable, .set = set_pickable},
    {0},
};
