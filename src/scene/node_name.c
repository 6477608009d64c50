// Names. Nodes that share one form a ring, whose first member the scene's map holds.
#include "base/hash.h"
#include "scene/node.h"
#include "scene/scene.h"

const char *node_name(const Scene *scene, NodeIndex node) {
  const NodeExtra *extra = scene->details.items[node].extra;
  return extra ? extra->name : NULL;
}

NodeIndex node_find(Scene *scene, const char *name) {
  const NodeExtra *first = map_get(&scene->names, hash_text(0, name));
  return first ? first->node : NODE_ROOT;
}

void node_drop_name(Scene *scene, NodeExtra *extra) {
  if (!extra->name) return;
  uint64_t key = hash_text(0, extra->name);
  if (extra->next_namesake == extra) map_remove(&scene->names, key);
  if (map_get(&scene->names, key) == extra)
    map_put(scene->budget, &scene->names, key, extra->next_namesake);
  extra->previous_namesake->next_namesake = extra->next_namesake;
  extra->next_namesake->previous_namesake = extra->previous_namesake;
  memory_free(extra->name);
  extra->name = NULL;
}

bool node_set_name(Scene *scene, NodeIndex node, const char *name, Error *error) {
  const char *old = node_name(scene, node);
  if (old == name || (old && name && !strcmp(old, name))) return true;
  NodeExtra *extra = node_extra(scene, node, error);
  if (!extra) return false;
  if (!name) return node_drop_name(scene, extra), true;

  uint64_t key = hash_text(0, name);
  NodeExtra *first = map_get(&scene->names, key);
  char *copy = memory_copy_text(scene->budget, name);
  if (!copy || (!first && !map_put(scene->budget, &scene->names, key, extra))) {
    memory_free(copy);
    return budget_exceeded(scene->budget, error);
  }
  node_drop_name(scene, extra);
  extra->name = copy;
  extra->next_namesake = first ? first : extra;
  extra->previous_namesake = first ? first->previous_namesake : extra;
  extra->next_namesake->previous_namesake = extra->previous_namesake->next_namesake = extra;
  return true;
}
