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
  unsigned held = property_parts(change->property, task->proposal.held);
  for (int part = 0; part < 3; part++)
    if (held >> part & 1) value.raw[part] = 0;
  return hash_bytes(hash_text(scene->nodes.items[node].kind, line.text), value.raw,
                    sizeof value.raw);
}

static void show_move(Scene *scene, NodeMove move, NodeMoves *saved) {
  NodeIndex node = node_from_id(scene, move.node);
  if (node && array_push(NULL, saved,
                         (NodeMove){move.node, move.property,
                                    node_properties(scene, node).of[move.property]}))
    node_set_property(scene, node, move.property, move.value);
}

// The node itself follows the pointer at once, in all but the parts that are known not to.
void task_show(const EditTask *task, Scene *scene, unsigned held, NodeMoves *saved) {
  const NodeChange *change = &task->request.change;
  NodeIndex node =
      task->request.kind == EDIT_CHANGE ? node_from_id(scene, change->node) : NODE_ROOT;
  if (!node) return;
  vec3s live = node_properties(scene, node).of[change->property];
  for (size_t i = 0; i < task->proposal.moves.count; i++)
    show_move(scene, task->proposal.moves.items[i], saved);
  vec3s value = node_properties(scene, node).of[change->property];
  held = property_parts(change->property, held);
  unsigned follows = (change_parts(change) | task->solved_parts) & ~task->proposal.missed;
  for (int part = 0; part < 3; part++) {
    if (follows >> part & 1) value.raw[part] = change->to.raw[part];
    if (held >> part & 1) value.raw[part] = live.raw[part];
  }
  show_move(scene, (NodeMove){change->node, change->property, value}, saved);
}

void moves_restore(NodeMoves *saved, Scene *scene) {
  while (saved->count > 0) {
    NodeMove move = saved->items[--saved->count];
    NodeIndex node = node_from_id(scene, move.node);
    if (node) node_set_property(scene, node, move.property, move.value);
  }
}
