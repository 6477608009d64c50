#include "scene/node/node.h"

#include "scene/batch/batch.h"
#include "scene/node/appearance.h"
#include "scene/node/defaults.h"
#include "scene/node/hierarchy.h"
#include "scene/node/space.h"
#include "scene/node/stroke.h"
#include "scene/node/transform.h"

const char *const NODE_KIND_NAMES[NODE_KIND_COUNT] = {
    "group", "cube", "sphere", "cylinder", "cone",  "torus", "plane", "shape",
    "model", "axes", "grid",   "light",    "label", "panel", "line",  "arrow",
};

// Doubling the table cannot make two ids share an entry that did not before.
static bool grow_id_table(Scene *scene) {
  size_t size = scene->id_table_size * 2;
  NodeIndex *table = memory_zeroed(scene->budget, size * sizeof *table);
  if (!table) return false;
  for (NodeIndex node = 1; node < scene->nodes.count; node++)
    if (scene->nodes.items[node].id) table[scene->nodes.items[node].id & (size - 1)] = node;
  memory_free(scene->id_table);
  scene->id_table = table;
  scene->id_table_size = size;
  return true;
}

// The next id whose entry is free, or 0. A quarter of them always are, so few ids are passed over.
static NodeId take_id(Scene *scene, Error *error) {
  if (scene->node_count >= scene->id_table_size / 4 * 3 && !grow_id_table(scene))
    return budget_exceeded(scene->budget, error);
  while (scene->last_id < NODE_LAST_ID)
    if (!*node_id_entry(scene, ++scene->last_id)) return scene->last_id;
  return error_set(error, FAULT_SCENE,
                   "too many nodes: this run has made billions; reuse them, or restart");
}

static NodeIndex take_row(Scene *scene, Error *error) {
  NodeIndex node = scene->first_free;
  if (node) {
    scene->first_free = scene->nodes.items[node].next;
    return node;
  }
  size_t count = scene->nodes.count;
  if (count > NODE_LIMIT) {
    error_set(error, FAULT_SCENE, "too many nodes: a scene may have %d million",
              NODE_LIMIT / 1000000);
    return NODE_ROOT;
  }
  if (!array_reserve(scene->budget, &scene->nodes, count + 1) ||
      !array_reserve(scene->budget, &scene->spots, count + 1) ||
      !array_reserve(scene->budget, &scene->details, count + 1)) {
    budget_exceeded(scene->budget, error);
    return NODE_ROOT;
  }
  scene->nodes.count = scene->spots.count = scene->details.count = count + 1;
  return (NodeIndex)count;
}

static NodeList *list_of(Scene *scene, NodeKind kind) {
  if (kind == NODE_LIGHT) return &scene->lights;
  return kind_is_flat(kind) ? &scene->labels : NULL;
}

static bool add_to_list(Scene *scene, NodeIndex node, NodeList *list, Error *error) {
  if (!array_reserve(scene->budget, list, list->count + 1))
    return budget_exceeded(scene->budget, error);
  NodeExtra *extra = node_extra(scene, node, error);
  if (!extra) return false;
  if (list == &scene->lights)
    extra->light = (Light){
        .direction = VEC3(-0.3F, -0.8F, -0.5F), .intensity = 1, .cone = 45, .softness = 0.2F};
  extra->index = list->count;
  list->items[list->count++] = node;
  return true;
}

static bool set_defaults(Scene *scene, NodeIndex node, NodeKind kind, Error *error) {
  if (!default_material(scene, kind, error)) return false;
  switch (kind) {
  case NODE_GROUP:
  case NODE_SHAPE:
  case NODE_MODEL: return true;
  case NODE_AXES: return node_set_guide(scene, node, (GuideSize){.size = 1}, error);
  case NODE_GRID: return node_set_guide(scene, node, (GuideSize){.size = 10, .step = 1}, error);
  case NODE_LIGHT:
    if (scene->lights.count < LIGHT_LIMIT) return add_to_list(scene, node, &scene->lights, error);
    return error_set(error, FAULT_SCENE, "too many lights: a scene may have %d", LIGHT_LIMIT);
  case NODE_LINE:
  case NODE_ARROW:
    return stroke_set(scene, node, VEC3(0, 0, 0), (Stroke){.to = VEC3(0, 1, 0)}, error);
  case NODE_PANEL:
  case NODE_LABEL:
    return add_to_list(scene, node, &scene->labels, error) && node_set_text(scene, node, "", error);
  default: {
    Mesh *mesh = default_mesh(scene, kind, error);
    return mesh && node_set_mesh(scene, node, mesh, error);
  }
  }
}

NodeIndex node_create(Scene *scene, NodeKind kind, SourceLine source, Error *error) {
  NodeId id = take_id(scene, error);
  NodeIndex node = id ? take_row(scene, error) : NODE_ROOT;
  if (!node) return NODE_ROOT;
  *node_id_entry(scene, id) = node;
  scene->nodes.items[node] = (Node){.id = id, .kind = kind};
  scene->spots.items[node] = (NodeSpot){.rgb = VEC3(1, 1, 1)};
  scene->details.items[node] =
      (NodeDetail){.axis = VEC3(0, 1, 0), .scale = VEC3(1, 1, 1), .alpha = 1, .source = source};
  scene->node_count++;
  node_link(scene, node, NODE_ROOT);
  if (set_defaults(scene, node, kind, error)) return node;
  node_remove(scene, node);
  return NODE_ROOT;
}

static bool copy_extra(Scene *scene, NodeIndex copy, const NodeExtra *original, Error *error) {
  if (!original) return true;
  NodeExtra *extra = node_extra(scene, copy, error);
  if (!extra || !node_set_name(scene, copy, original->name, error)) return false;
  extra->matrix = original->matrix;
  switch (scene->nodes.items[copy].kind) {
  case NODE_LIGHT: extra->light = original->light; return true;
  case NODE_CUBE: extra->round = original->round; return true;
  case NODE_LINE:
  case NODE_ARROW: extra->stroke = original->stroke; return true;
  case NODE_PANEL:
  case NODE_LABEL: {
    char *text = extra->label.text;
    extra->label = original->label;
    extra->label.text = text;
    return node_set_text(scene, copy, original->label.text, error);
  }
  default: extra->guide = original->guide; return true;
  }
}

static bool copy_properties(Scene *scene, NodeIndex copy, NodeIndex original, Error *error) {
  Node from = scene->nodes.items[original], *to = &scene->nodes.items[copy];
  if (!copy_extra(scene, copy, scene->details.items[original].extra, error)) return false;
  Pose pose = node_pose(scene, original);
  node_set_pose(scene, copy, &pose);
  to->unpickable = from.unpickable;
  to->has_matrix = from.has_matrix;
  to->turns = from.turns;
  to->angle = from.angle;
  to->spin = from.spin;
  if (to->batch) batch_write_motion(scene, to);
  return node_set_mesh(scene, copy, node_mesh(scene, original), error) &&
         node_set_material(scene, copy, node_material(scene, original), error) &&
         node_set_color(scene, copy, node_color(scene, original), error) &&
         node_set_visible(scene, copy, !from.hidden, error);
}

static NodeIndex clone_under(Scene *scene, NodeIndex original, NodeIndex parent, SourceLine source,
                             Error *error) {
  NodeIndex copy = node_create(scene, scene->nodes.items[original].kind, source, error);
  if (!copy) return NODE_ROOT;
  bool done =
      node_set_parent(scene, copy, parent, error) && copy_properties(scene, copy, original, error);
  for (NodeIndex child = node_first_child(scene, original); child && done;
       child = scene->nodes.items[child].next)
    done = clone_under(scene, child, copy, source, error);
  if (!done) node_remove(scene, copy);
  return done ? copy : NODE_ROOT;
}

NodeIndex node_clone(Scene *scene, NodeIndex node, SourceLine source, Error *error) {
  return clone_under(scene, node, scene->nodes.items[node].parent, source, error);
}

void node_drop_extra(Scene *scene, NodeIndex node) {
  NodeExtra *extra = scene->details.items[node].extra;
  if (!extra) return;
  NodeKind kind = scene->nodes.items[node].kind;
  NodeList *list = list_of(scene, kind);
  if (list) {
    NodeIndex last = list->items[--list->count];
    list->items[extra->index] = last;
    scene->details.items[last].extra->index = extra->index;
  }
  if (kind_is_flat(kind)) memory_free(extra->label.text);
  node_set_name(scene, node, NULL, NULL);
  resource_release(extra->material);
  memory_free(extra);
  scene->details.items[node].extra = NULL;
}

void node_remove(Scene *scene, NodeIndex node) {
  while (node_first_child(scene, node)) node_remove(scene, node_first_child(scene, node));
  space_close(scene, node);
  batch_leave(scene, node);
  node_drop_extra(scene, node);
  node_unlink(scene, node);
  *node_id_entry(scene, node_id(scene, node)) = NODE_ROOT;
  scene->nodes.items[node] = (Node){.next = scene->first_free};
  scene->first_free = node;
  scene->node_count--;
}
