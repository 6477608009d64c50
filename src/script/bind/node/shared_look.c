// How the colour and the material of a group or a model reach the nodes in it.
//
// Setting either sets it on each of them. Reading the material of such a holder gives it a partial
// one, which lies over the material of each node inside, so that they keep all that it does not
// set.
#include "scene/node/defaults.h"
#include "script/bind/node/node.h"
#include "script/bind/resource/resource.h"

static bool is_holder(lua_State *L, NodeIndex node) {
  NodeKind kind = node_kind(L, node);
  return kind == NODE_GROUP || (kind == NODE_MODEL && model_next_part(L, node, node));
}

// Steps through `top` and all that it reaches.
static NodeIndex next_reached(lua_State *L, NodeIndex top, NodeIndex node) {
  if (node_kind(L, top) == NODE_GROUP) return node_next_under(scene_of(L), top, node);
  return node_kind(L, top) == NODE_MODEL ? model_next_part(L, top, node) : NODE_ROOT;
}

static bool is_solid(lua_State *L, NodeIndex node) {
  return WITH_TEXTURE >> node_kind(L, node) & 1;
}

static bool is_from_file(lua_State *L, NodeIndex node) {
  NodeKind kind = node_kind(L, node);
  return kind == NODE_MODEL || (kind == NODE_SHAPE && model_is_part(L, node));
}

static Material *plain_material(lua_State *L, NodeIndex node) {
  return default_existing_material(scene_of(L), node_kind(L, node));
}

// Without the partial ones that lie over it.
static Material *own_material(lua_State *L, NodeIndex node) {
  Material *material = node_material(scene_of(L), node);
  while (material->top && material->top->partial) material = material->base;
  return material;
}

// As the script or the file gave it.
static Material *given_material(lua_State *L, NodeIndex node) {
  Material *own = own_material(L, node);
  return own->top ? own->top : own;
}

// The partial materials of `holder` and of those above it, over `own`. The nearest is on top.
// NOLINTNEXTLINE(misc-no-recursion): once for each holder that has one
static Material *with_partials(lua_State *L, NodeIndex node, NodeIndex holder, Material *own) {
  const Scene *scene = scene_of(L);
  for (; holder; holder = scene->nodes.items[holder].parent) {
    if (!node_material(scene, holder)->partial || !is_holder(L, holder)) continue;
    if (node_kind(L, holder) == NODE_MODEL && !model_is_part(L, node)) continue;
    Material *base = with_partials(L, node, scene->nodes.items[holder].parent, own);
    return layers_combine(L, node_material(scene, holder), base);
  }
  return own;
}

static void set_own_material(lua_State *L, NodeIndex node, Material *own) {
  Scene *scene = scene_of(L);
  if (bindings_of(L)->looks_pass_on && is_solid(L, node) && !is_holder(L, node))
    own = with_partials(L, node, scene->nodes.items[node].parent,
                        own ? own : plain_material(L, node));
  vm_check(L, node_set_material(scene, node, own, vm_error(L)));
}

// A model's mesh remembers its texture, for whenever the new material has a shader.
static void give_material(lua_State *L, NodeIndex node, Material *material) {
  if (is_from_file(L, node) && material && !material->implicit && !material->partial) {
    Material *first = node_material(scene_of(L), node);
    while (first->top) first = first->base;
    if (first->texture && first != material && node_mesh(scene_of(L), node))
      material = layers_combine(L, material, first);
  }
  set_own_material(L, node, material);
}

void node_apply_color(lua_State *L, NodeIndex node, Color color) {
  if (node_kind(L, node) == NODE_GROUP) bindings_of(L)->looks_pass_on = true;
  for (NodeIndex each = node; each; each = next_reached(L, node, each))
    if (each == node || node_kind(L, each) != NODE_LIGHT)
      vm_check(L, node_set_color(scene_of(L), each, color, vm_error(L)));
}

void node_apply_material(lua_State *L, NodeIndex node, Material *material) {
  give_material(L, node, material);
  if (!is_holder(L, node)) return;
  bindings_of(L)->looks_pass_on = true;
  bool partial = material && material->partial;
  for (NodeIndex each = node; (each = next_reached(L, node, each));) {
    if (!is_solid(L, each)) continue;
    if (partial)
      set_own_material(L, each, own_material(L, each));
    else
      give_material(L, each, material);
  }
}

static void *find_material(lua_State *L) { return given_material(L, node_self(L)); }

// An implicit material is shared behind the script's back, so the node first gets one of its own.
void node_push_material(lua_State *L) {
  NodeIndex node = node_self(L);
  if (!given_material(L, node)->implicit) {
    ref_push(L, CLASS_MATERIAL, find_material);
    ref_pin(L, lua_gettop(L));
    return;
  }
  layers_refresh(L);
  ref_create(L, CLASS_MATERIAL);
  Material *shown = node_material(scene_of(L), node);
  Material *copy = material_copy(shown, vm_error(L));
  ref_adopt(L, copy);
  ref_pin(L, lua_gettop(L));
  if (is_holder(L, node)) {
    copy->partial = true;
    copy->base = resource_retain(shown);
    node_apply_material(L, node, copy);
  } else {
    set_own_material(L, node, copy);
  }
}

// What a group passes on.
typedef struct {
  Color color;
  Material *material; // NULL for none
} Look;

// Of the nearest group from `node` up, since each hands its look to the groups in it.
static Look look_at_or_above(lua_State *L, NodeIndex node) {
  const Scene *scene = scene_of(L);
  while (node && (node_kind(L, node) != NODE_GROUP || model_is_part(L, node)))
    node = scene->nodes.items[node].parent;
  if (!node) return (Look){COLOR_WHITE, NULL};
  Material *material = node_material(scene, node);
  if (material->partial) material = material->base;
  return (Look){node_color(scene, node), material == plain_material(L, node) ? NULL : material};
}

static void take_color(lua_State *L, NodeIndex node, Color old, Color wanted) {
  Color own = node_color(scene_of(L), node);
  if (color_equal(own, COLOR_WHITE) || color_equal(own, old))
    vm_check(L, node_set_color(scene_of(L), node, wanted, vm_error(L)));
}

static void take_material(lua_State *L, NodeIndex node, const Material *old, Material *wanted) {
  const Material *given = given_material(L, node);
  bool has_none = given == plain_material(L, node) || given == old ||
                  (given->implicit && is_from_file(L, node));
  if (wanted && has_none)
    give_material(L, node, wanted);
  else
    set_own_material(L, node, own_material(L, node));
}

void node_take_look(lua_State *L, NodeIndex node, NodeIndex old_parent) {
  if (!bindings_of(L)->looks_pass_on) return;
  const Scene *scene = scene_of(L);
  Look old = look_at_or_above(L, old_parent);
  Look wanted = look_at_or_above(L, scene->nodes.items[node].parent);
  bool has_color = !color_equal(wanted.color, COLOR_WHITE);
  for (NodeIndex each = node; each; each = node_next_under(scene, node, each)) {
    if (has_color && node_kind(L, each) != NODE_LIGHT) take_color(L, each, old.color, wanted.color);
    if (is_solid(L, each)) take_material(L, each, old.material, wanted.material);
  }
}
