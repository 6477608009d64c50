#include "runtime/editing/task.h"

#include "base/hash.h"
#include "edit/excerpt.h"
#include "script/inspect.h"

uint64_t task_node_key(const EditTask *task, const World *world) {
  const Scene *scene = world->scene;
  const NodeChange *change = &task->request.change;
  NodeIndex node = change->node ? node_from_id(scene, change->node) : NODE_ROOT;
  ScriptSource source;
  if (!node || !script_source_of(world->script, scene->details.items[node].source, &source))
    return 0;
  Excerpt line;
  excerpt_of_line(&line, source.path, source.text, scene->details.items[node].source.line, 1);
  vec3s value = node_properties(scene, node).of[change->property];
  unsigned scripted = property_parts(change->property, task->proposal.scripted);
  for (int part = 0; part < 3; part++)
    if (scripted >> part & 1) value.raw[part] = 0;
  return hash_bytes(hash_text(scene->nodes.items[node].kind, line.text), value.raw,
                    sizeof value.raw);
}

static void apply(Scene *scene, NodeIndex node, NodeMove move, ShownMoves *shown) {
  uint64_t revision = scene_revision(scene);
  node_set_property(scene, node, move.property, move.value);
  shown->revisions += scene_revision(scene) - revision;
}

static void show_move(Scene *scene, NodeMove move, ShownMoves *shown) {
  NodeIndex node = node_from_id(scene, move.node);
  if (!node || !array_push(NULL, &shown->saved,
                           (NodeMove){move.node, move.property,
                                      node_properties(scene, node).of[move.property]}))
    return;
  apply(scene, node, move, shown);
  shown->hash = hash_bytes(shown->hash + move.node, move.value.raw, sizeof move.value.raw);
}

// The node itself follows the pointer at once, in all but the parts that are known not to.
void task_show(const EditTask *task, Scene *scene, unsigned scripted, ShownMoves *shown) {
  const NodeChange *change = &task->request.change;
  NodeIndex node =
      task->request.kind == EDIT_CHANGE ? node_from_id(scene, change->node) : NODE_ROOT;
  if (!node) return;
  vec3s live = node_properties(scene, node).of[change->property];
  for (size_t i = 0; i < task->proposal.moves.count; i++)
    show_move(scene, task->proposal.moves.items[i], shown);
  vec3s value = node_properties(scene, node).of[change->property];
  scripted = property_parts(change->property, scripted);
  unsigned follows = (change_parts(change) | task->solved_parts) & ~task->proposal.missed;
  for (int part = 0; part < 3; part++) {
    if (follows >> part & 1) value.raw[part] = change->to.raw[part];
    if (scripted >> part & 1) value.raw[part] = live.raw[part];
  }
  show_move(scene, (NodeMove){change->node, change->property, value}, shown);
}

void shown_moves_undo(ShownMoves *shown, Scene *scene) {
  while (shown->saved.count > 0) {
    NodeMove move = shown->saved.items[--shown->saved.count];
    NodeIndex node = node_from_id(scene, move.node);
    if (node) apply(scene, node, move, shown);
  }
  shown->hash = 0;
}
