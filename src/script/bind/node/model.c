// A model's `file`, and the parts that it brings. In TABLE_FILES a model has the file's name, and
// each part has true, which tells it from the children that the script adds.
#include "scene/model.h"
#include "base/hash.h"
#include "script/bind/node/node.h"
#include "script/sandbox/sandbox.h"

bool model_is_part(lua_State *L, NodeIndex node) {
  bool found = node_push_entry(L, TABLE_FILES, node) == LUA_TBOOLEAN;
  lua_pop(L, 1);
  return found;
}

// The first part among `node` and its later siblings.
static NodeIndex part_from(lua_State *L, NodeIndex node) {
  while (node && !model_is_part(L, node)) node = scene_of(L)->nodes.items[node].next;
  return node;
}

NodeIndex model_next_part(lua_State *L, NodeIndex model, NodeIndex node) {
  const Scene *scene = scene_of(L);
  NodeIndex next = part_from(L, node_first_child(scene, node));
  for (; !next && node != model; node = scene->nodes.items[node].parent)
    next = part_from(L, scene->nodes.items[node].next);
  return next;
}

static int collect_model(lua_State *L) {
  model_release(*(Model **)lua_touserdata(L, 1));
  return 0;
}

static Model **push_empty_holder(lua_State *L) {
  Model **holder = lua_newuserdatauv(L, sizeof(Model *), 0);
  *holder = NULL;
  lua_createtable(L, 0, 1);
  lua_pushcfunction(L, collect_model);
  lua_setfield(L, -2, "__gc");
  lua_setmetatable(L, -2);
  return holder;
}

// Each file is loaded once, and held until the script ends.
static const Model *read_model(lua_State *L, Arg arg) {
  const ScriptSetup *setup = &script_of(L)->setup;
  Path path;
  read_text(L, arg);
  sandbox_path(L, arg.index, &path);
  ModelContent content =
      setup->scene->settings.look == LOOK_STUDIO ? MODEL_WHOLE : MODEL_UNFINISHED;
  lua_Integer key = (lua_Integer)hash_text(UINT64_MAX - content, path.text);
  int loaded = push_table(L, TABLE_LOADED);
  lua_rawgeti(L, loaded, key);
  Model **holder = lua_touserdata(L, -1);
  if (!holder) {
    holder = push_empty_holder(L);
    *holder = assets_model(setup->assets, setup->host, path.text, content,
                           budget_left(setup->scene->budget), vm_error(L));
    vm_check(L, *holder);
    lua_rawseti(L, loaded, key);
  }
  lua_settop(L, loaded - 1);
  return *holder;
}

static void remove_parts(lua_State *L, NodeIndex node) {
  Scene *scene = scene_of(L);
  for (NodeIndex part = part_from(L, node_first_child(scene, node)); part;) {
    NodeIndex next = part_from(L, scene->nodes.items[part].next);
    node_discard(L, part);
    part = next;
  }
  vm_check(L, node_set_mesh(scene, node, NULL, vm_error(L)));
  vm_check(L, node_set_material(scene, node, NULL, vm_error(L)));
}

static void add_parts(lua_State *L, NodeIndex node, const Model *model) {
  Scene *scene = scene_of(L);
  NodeId last_before = scene->last_id;
  bool done = model_spawn(scene, node, model, vm_error(L));
  for (NodeIndex under = node; under; under = node_next_under(scene, node, under)) {
    if (node_id(scene, under) <= last_before) continue;
    lua_pushboolean(L, true);
    node_set_entry(L, TABLE_FILES, under);
  }
  vm_check(L, done);
}

void model_get_file(lua_State *L) { node_push_entry(L, TABLE_FILES, node_self(L)); }

// The node keeps its colour, and takes the materials of the new file.
void model_set_file(lua_State *L, Arg value) {
  model_get_file(L);
  bool same = lua_rawequal(L, -1, value.index);
  lua_pop(L, 1);
  if (same) return;
  const Model *model = lua_isnil(L, value.index) ? NULL : read_model(L, value);
  NodeIndex node = node_self(L);
  remove_parts(L, node);
  if (model) add_parts(L, node, model);
  node_apply_color(L, node, node_color(scene_of(L), node));
  lua_pushvalue(L, value.index);
  node_set_entry(L, TABLE_FILES, node);
  node_take_look(L, node, NODE_ROOT);
}
