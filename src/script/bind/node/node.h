// To Lua a node is a light userdata that holds its id, so it costs no memory there and `==` just
// works. Its members are spread over the files of this folder.
#pragma once

#include "scene/node/appearance.h"
#include "scene/node/hierarchy.h"
#include "scene/node/matrices.h"
#include "scene/node/node.h"
#include "scene/node/transform.h"
#include "script/bind/core/class.h"

#define KIND(name) (1U << NODE_##name)
#define WITH_MATERIAL (((1U << NODE_KIND_COUNT) - 1) & ~(KIND(LIGHT) | KIND(LABEL) | KIND(PANEL)))
#define WITH_TEXTURE (WITH_MATERIAL & ~(KIND(AXES) | KIND(GRID)))

extern const Member NODE_HIERARCHY_MEMBERS[], NODE_LIGHT_MEMBERS[], NODE_KIND_MEMBERS[],
    NODE_FLAT_MEMBERS[], NODE_STROKE_MEMBERS[], NODE_TRANSFORM_MEMBERS[], NODE_APPEARANCE_MEMBERS[];

// Opens the class, and sets a constructor for each kind.
void bind_nodes(lua_State *L);

// NODE_ROOT for a removed node, and for any other value.
static inline NodeIndex node_test(lua_State *L, int index) {
  if (!lua_islightuserdata(L, index)) return NODE_ROOT;
  return node_from_id(scene_of(L), (NodeId)lua_touserdata(L, index));
}

_Noreturn void node_refuse_self(lua_State *L);

// An index is good only until the user's code next runs.
static inline NodeIndex node_self(lua_State *L) {
  NodeIndex node = node_test(L, 1);
  if (!node) node_refuse_self(L);
  return node;
}

NodeIndex read_node(lua_State *L, Arg arg);

// NODE_ROOT is nil.
void push_node(lua_State *L, NodeIndex node);
void push_children(lua_State *L, NodeIndex parent);

static inline NodeKind node_kind(lua_State *L, NodeIndex node) {
  return scene_of(L)->nodes.items[node].kind;
}

void light_check_placed(lua_State *L, NodeIndex node);
void label_check_placed(lua_State *L, NodeIndex node);

// Call before the script gives a node a position, which not every light and label has a use for.
static inline void node_check_placed(lua_State *L, NodeIndex node) {
  NodeKind kind = node_kind(L, node);
  if (kind == NODE_LIGHT || kind_is_flat(kind))
    (kind == NODE_LIGHT ? light_check_placed : label_check_placed)(L, node);
}

// Makes `parent`, which may be NODE_ROOT, adopt the node without moving it.
void node_adopt(lua_State *L, NodeIndex parent, NodeIndex node);

// What Lua keeps for a node, in TABLE_DATA or TABLE_FILES. The first gives the type that it pushed,
// and the second pops the value.
int node_push_entry(lua_State *L, RegistryTable table, NodeIndex node);
void node_set_entry(lua_State *L, RegistryTable table, NodeIndex node);

// Removes the node and its descendants, with their entries, since new nodes reuse their indices.
void node_discard(lua_State *L, NodeIndex node);

int node_call_clone(lua_State *L);
int node_call_assign(lua_State *L);

// These reach all that is in a group, and a model's parts. A NULL material is the plain one.
void node_apply_color(lua_State *L, NodeIndex node, Color color);
void node_apply_material(lua_State *L, NodeIndex node, Material *material);
// Pushes a material that the script may change, of the node at index 1. It is made if there is
// none.
void node_push_material(lua_State *L);
// Gives a node that has come from `old_parent`, and its descendants, the look of their new group.
void node_take_look(lua_State *L, NodeIndex node, NodeIndex old_parent);

// For the properties whose names other kinds have too.
void flat_get_size(lua_State *L);
void flat_set_size(lua_State *L, Arg value);
void panel_get_round(lua_State *L);
void panel_set_round(lua_State *L, Arg value);

bool model_is_part(lua_State *L, NodeIndex node); // of any model's file
// Steps through `model` and the nodes that its file gave it: the one after `node`, or NODE_ROOT.
NodeIndex model_next_part(lua_State *L, NodeIndex model, NodeIndex node);
void model_get_file(lua_State *L);
void model_set_file(lua_State *L, Arg value);
