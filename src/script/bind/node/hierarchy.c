// Who a node is, and who its parent and children are.
#include "script/bind/node/node.h"

void push_children(lua_State *L, NodeIndex parent) {
  refuse_changing_copy(L, "children", "set the child's parent");
  const Scene *scene = scene_of(L);
  lua_createtable(L, (int)node_child_count(scene, parent), 0);
  lua_Integer count = 0;
  for (NodeIndex child = node_first_child(scene, parent); child;
       child = scene->nodes.items[child].next) {
    push_node(L, child);
    lua_rawseti(L, -2, ++count);
  }
}

static void get_children(lua_State *L) { push_children(L, node_self(L)); }

static void get_parent(lua_State *L) {
  push_node(L, scene_of(L)->nodes.items[node_self(L)].parent);
}

static void set_parent(lua_State *L, Arg value) {
  bool none = !lua_islightuserdata(L, value.index) &&
              (lua_isnil(L, value.index) || object_test(L, value.index, CLASS_SCENE));
  NodeIndex parent = none ? NODE_ROOT : read_node(L, value);
  NodeIndex node = node_self(L);
  NodeIndex old_parent = scene_of(L)->nodes.items[node].parent;
  vm_check(L, node_set_parent(scene_of(L), node, parent, vm_error(L)));
  if (bindings_of(L)->looks_pass_on && parent != old_parent) node_take_look(L, node, old_parent);
}

void node_adopt(lua_State *L, NodeIndex parent, NodeIndex node) {
  Scene *scene = scene_of(L);
  NodeIndex old_parent = scene->nodes.items[node].parent;
  vec3s rotation = scene->details.items[node].rotation;
  vm_check(L, (node_is_on_screen(scene, node) ? node_set_parent : node_attach)(scene, node, parent,
                                                                               vm_error(L)));
  if (kind_is_flat(node_kind(L, node)) && !scene->nodes.items[node].has_matrix) {
    Pose pose = node_pose(scene, node);
    pose.rotation = rotation; // which is as the viewer sees it, whatever the parent
    node_set_pose(scene, node, &pose);
  }
  if (parent != old_parent) node_take_look(L, node, old_parent);
}

static void get_name(lua_State *L) { lua_pushstring(L, node_name(scene_of(L), node_self(L))); }

static void set_name(lua_State *L, Arg value) {
  const char *name = lua_isnil(L, value.index) ? NULL : read_text(L, value);
  vm_check(L, node_set_name(scene_of(L), node_self(L), name, vm_error(L)));
}

static void get_data(lua_State *L) {
  if (node_push_entry(L, TABLE_DATA, node_self(L)) != LUA_TNIL) return;
  lua_pop(L, 1);
  lua_newtable(L);
  lua_pushvalue(L, -1);
  node_set_entry(L, TABLE_DATA, node_self(L));
}

static void set_data(lua_State *L, Arg value) {
  if (!lua_isnil(L, value.index)) read_table(L, value);
  lua_pushvalue(L, value.index);
  node_set_entry(L, TABLE_DATA, node_self(L));
}

static void get_source(lua_State *L) {
  const Scene *scene = scene_of(L);
  SourceLine source = scene->details.items[node_self(L)].source;
  lua_pushfstring(L, "%s:%d", scene_file_name(scene, source), (int)source.line);
}

static void get_removed(lua_State *L) { lua_pushboolean(L, !node_test(L, 1)); }

static int call_attach(lua_State *L) {
  limit_arguments(L, 2, "node:attach(child)");
  if (lua_gettop(L) < 2) object_refuse_self(L, CLASS_NODE);
  NodeIndex parent = node_self(L), child = read_node(L, ARG(2, "the child"));
  node_adopt(L, parent, child);
  return 0;
}

static int call_remove(lua_State *L) {
  limit_arguments(L, 1, "node:remove()");
  node_discard(L, node_self(L));
  return 0;
}

const Member NODE_HIERARCHY_MEMBERS[] = {
    {"parent", .get = get_parent, .set = set_parent},
    {"name", .get = get_name, .set = set_name},
    {"data", .get = get_data, .set = set_data},
    {"children", .get = get_children},
    {"source", .get = get_source},
    {"removed", .get = get_removed},
    {"attach", .method = call_attach},
    {"clone", .method = node_call_clone},
    {"remove", .method = call_remove},
    {"assign", .method = node_call_assign},
    {0},
};
