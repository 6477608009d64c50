// A node's life as a script sees it: constructors, clones and removal.
#include "script/bind/node/node.h"

#include "physics/body.h"
#include "script/bind/core/named_args.h"

static const RegistryTable ENTRY_TABLES[] = {TABLE_DATA, TABLE_FILES, TABLE_TOUCHES};
enum { CLONED_TABLES = 2 }; // the first of those

// The option that may be given with no name, as in label{"Hi"}.
static const char *const FIRST_ARG_NAMES[NODE_KIND_COUNT] = {
    [NODE_SHAPE] = "mesh", [NODE_MODEL] = "file", [NODE_LABEL] = "text"};

void node_refuse_self(lua_State *L) {
  if (!lua_islightuserdata(L, 1)) object_refuse_self(L, CLASS_NODE);
  vm_fail(L, "this node was removed, and cannot be used; its `removed` property tells so safely");
}

NodeIndex read_node(lua_State *L, Arg arg) {
  if (!lua_islightuserdata(L, arg.index)) arg_refuse(L, arg, "a node");
  NodeIndex node = node_test(L, arg.index);
  if (!node) arg_fail(L, arg, "is a node that was removed");
  return node;
}

void push_node(lua_State *L, NodeIndex node) {
  if (node)
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never read through
    lua_pushlightuserdata(L, (void *)node_id(scene_of(L), node));
  else
    lua_pushnil(L);
}

int node_push_entry(lua_State *L, RegistryTable table, NodeIndex node) {
  int type = lua_rawgeti(L, push_table(L, table), node);
  lua_remove(L, -2);
  return type;
}

void node_set_entry(lua_State *L, RegistryTable table, NodeIndex node) {
  bindings_of(L)->nodes_have_entries = true;
  push_table(L, table);
  lua_insert(L, -2);
  lua_rawseti(L, -2, node);
  lua_pop(L, 1);
}

void node_discard(lua_State *L, NodeIndex node) {
  Scene *scene = scene_of(L);
  for (size_t i = 0; bindings_of(L)->nodes_have_entries && i < COUNT_OF(ENTRY_TABLES); i++) {
    int table = push_table(L, ENTRY_TABLES[i]);
    for (NodeIndex under = node; under; under = node_next_under(scene, node, under)) {
      lua_pushnil(L);
      lua_rawseti(L, table, under);
    }
    lua_pop(L, 1);
  }
  node_remove(scene, node);
}

static bool has_arg(lua_State *L, const char *name) {
  if (!lua_istable(L, 2)) return false;
  bool found = lua_getfield(L, 2, name) != LUA_TNIL;
  lua_pop(L, 1);
  return found;
}

// A grid's step is set before its size, and must not be judged against the size that is going.
static void shrink_grid(lua_State *L) {
  NodeIndex grid = node_self(L);
  GuideSize guide = {.step = scene_of(L)->details.items[grid].extra->guide.step};
  vm_check(L, node_set_guide(scene_of(L), grid, guide, vm_error(L)));
}

// Of the node at index 1, from the value at index 2.
static int apply_args(lua_State *L) {
  NodeKind kind = node_kind(L, node_self(L));
  if (FIRST_ARG_NAMES[kind] && !lua_istable(L, 2) && !lua_isnil(L, 2)) {
    lua_createtable(L, 1, 0);
    lua_insert(L, 2);
    lua_rawseti(L, 2, 1);
  }
  if (kind == NODE_GRID && has_arg(L, "size")) shrink_grid(L);
  named_args_apply(L, CLASS_NODE, FIRST_ARG_NAMES[kind]);
  return 0;
}

// Calls `finish` with a new node and the `count` values from `first` on. If it fails, the node
// goes.
static int finish_node(lua_State *L, NodeIndex node, lua_CFunction finish, int first, int count) {
  push_node(L, node);
  lua_pushcfunction(L, finish);
  lua_pushvalue(L, -2);
  for (int i = 0; i < count; i++) lua_pushvalue(L, first + i);
  if (lua_pcall(L, count + 1, 0, 0) == LUA_OK) return 1;
  node = node_test(L, -2);
  if (node) node_discard(L, node);
  return lua_error(L);
}

static int construct(lua_State *L) {
  NodeKind kind = (NodeKind)lua_tointeger(L, lua_upvalueindex(1));
  if (lua_gettop(L) > 1)
    vm_fail(L, "%s takes one table of options, such as %s{position = {1, 2, 3}}",
            NODE_KIND_NAMES[kind], NODE_KIND_NAMES[kind]);
  lua_settop(L, 1);
  NodeIndex node = node_create(scene_of(L), kind, vm_source(L), vm_error(L));
  vm_check(L, node);
  return finish_node(L, node, apply_args, 1, 1);
}

// The copy is at index 1, its options at 2 and the original at 3. The two trees have one shape.
static int finish_clone(lua_State *L) {
  const Scene *scene = scene_of(L);
  NodeIndex top_copy = node_self(L), top = read_node(L, ARG(3, "the original"));
  Physics *physics = script_of(L)->physics;
  bool has_entries = bindings_of(L)->nodes_have_entries;
  for (NodeIndex copy = top_copy, node = top; node && copy && (has_entries || physics);) {
    vm_check(L, body_copy(physics, copy, node, vm_error(L)));
    for (size_t i = 0; has_entries && i < CLONED_TABLES; i++) {
      if (node_push_entry(L, ENTRY_TABLES[i], node) == LUA_TTABLE) vm_copy_table(L, 1);
      node_set_entry(L, ENTRY_TABLES[i], copy);
    }
    node = node_next_under(scene, top, node);
    copy = node_next_under(scene, top_copy, copy);
  }
  lua_settop(L, 2);
  return apply_args(L);
}

int node_call_clone(lua_State *L) {
  limit_arguments(L, 2, "node:clone(overrides)");
  NodeIndex copy = node_clone(scene_of(L), node_self(L), vm_source(L), vm_error(L));
  vm_check(L, copy);
  lua_settop(L, 2);
  lua_pushvalue(L, 1);
  return finish_node(L, copy, finish_clone, 2, 2);
}

static int to_string(lua_State *L) {
  NodeIndex node = node_test(L, 1);
  const char *name = node ? node_name(scene_of(L), node) : NULL;
  const char *kind = node ? NODE_KIND_NAMES[node_kind(L, node)] : "removed node";
  lua_Integer id = (lua_Integer)(NodeId)lua_touserdata(L, 1);
  if (name)
    lua_pushfstring(L, "%s #%I '%s'", kind, id, name);
  else
    lua_pushfstring(L, "%s #%I", kind, id);
  return 1;
}

static unsigned kind_of(lua_State *L) { return node_kind(L, node_self(L)); }

static const luaL_Reg METAMETHODS[] = {{"__tostring", to_string}, {0}};

static const Class NODE_CLASS = {
    CLASS_NODE,
    "node",
    {NODE_HIERARCHY_MEMBERS, NODE_LIGHT_MEMBERS, NODE_KIND_MEMBERS, NODE_FLAT_MEMBERS,
     NODE_STROKE_MEMBERS, NODE_TRANSFORM_MEMBERS, NODE_APPEARANCE_MEMBERS},
    METAMETHODS,
    .hint = "; values of your own go in its data table",
    .kind_of = kind_of,
    .kind_names = NODE_KIND_NAMES,
};

static int call_observed(lua_State *L) {
  NodeObserver observer = script_of(L)->setup.observer;
  observer.used(observer.context, vm_source(L));
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  lua_call(L, lua_gettop(L) - 1, 1);
  return 1;
}

// Of the metatable on top of the stack.
static void observe(lua_State *L, const char *metamethod) {
  if (!script_of(L)->setup.observer.used) return;
  lua_getfield(L, -1, metamethod);
  lua_pushcclosure(L, call_observed, 1);
  lua_setfield(L, -2, metamethod);
}

void bind_nodes(lua_State *L) {
  class_open(L, &NODE_CLASS);
  lua_pushlightuserdata(L, NULL);
  lua_rawgeti(L, LUA_REGISTRYINDEX, bindings_of(L)->classes[CLASS_NODE].metatable);
  observe(L, "__index");
  observe(L, "__newindex");
  lua_setmetatable(L, -2);
  lua_pop(L, 1);
  for (int kind = 0; kind < NODE_KIND_COUNT; kind++) {
    lua_pushinteger(L, kind);
    lua_pushcclosure(L, construct, 1);
    lua_setglobal(L, NODE_KIND_NAMES[kind]);
  }
}
