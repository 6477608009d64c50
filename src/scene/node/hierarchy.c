#include "scene/node/hierarchy.h"

#include "scene/batch/batch.h"
#include "scene/node/space.h"

// NULL if the node has never had a child.
static Space *space_of(const Scene *scene, NodeIndex node) {
  uint32_t space = scene->nodes.items[node].space;
  return space || node == NODE_ROOT ? &scene->spaces.all.items[space] : NULL;
}

NodeIndex node_first_child(const Scene *scene, NodeIndex node) {
  const Space *space = space_of(scene, node);
  return space ? space->first_child : NODE_ROOT;
}

size_t node_child_count(const Scene *scene, NodeIndex node) {
  const Space *space = space_of(scene, node);
  return space ? space->child_count : 0;
}

NodeIndex node_next_under(const Scene *scene, NodeIndex top, NodeIndex node) {
  NodeIndex next = node_first_child(scene, node);
  for (; !next && node != top; node = scene->nodes.items[node].parent)
    next = scene->nodes.items[node].next;
  return next;
}

NodeIndex node_next_shown_under(const Scene *scene, NodeIndex top, NodeIndex node) {
  const Node *nodes = scene->nodes.items;
  node = node_next_under(scene, top, node);
  while (node && nodes[node].hidden) {
    while (node != top && !nodes[node].next) node = nodes[node].parent;
    node = node == top ? NODE_ROOT : nodes[node].next;
  }
  return node;
}

bool node_is_shown(const Scene *scene, NodeIndex node) {
  for (; node && node != scene->only; node = scene->nodes.items[node].parent)
    if (scene->nodes.items[node].hidden) return false;
  return true;
}

bool node_is_pickable(const Scene *scene, NodeIndex node) {
  while (node && !scene->nodes.items[node].unpickable) node = scene->nodes.items[node].parent;
  return node == NODE_ROOT;
}

void node_link(Scene *scene, NodeIndex node, NodeIndex parent) {
  Node *nodes = scene->nodes.items;
  Space *space = &scene->spaces.all.items[nodes[parent].space];
  NodeIndex first = space->first_child;
  nodes[node].parent = parent;
  nodes[node].next = NODE_ROOT;
  nodes[node].previous = first ? nodes[first].previous : node;
  *(first ? &nodes[nodes[first].previous].next : &space->first_child) = node;
  if (first) nodes[first].previous = node;
  space->child_count++;
  scene->rearrangements++;
  scene_node_changed(scene, parent);
}

void node_unlink(Scene *scene, NodeIndex node) {
  Node *nodes = scene->nodes.items, self = nodes[node];
  scene_node_changed(scene, node);
  Space *space = &scene->spaces.all.items[nodes[self.parent].space];
  nodes[self.next ? self.next : space->first_child].previous = self.previous;
  *(space->first_child == node ? &space->first_child : &nodes[self.previous].next) = self.next;
  space->child_count--;
  scene->rearrangements++;
}

static bool may_adopt(const Scene *scene, NodeIndex parent, NodeIndex node, Error *error) {
  const Node *nodes = scene->nodes.items;
  uint32_t own_space = nodes[node].space;
  NodeIndex above = parent;
  while (own_space && above && above != node) above = nodes[above].parent;
  if (above == node)
    return error_set(error, FAULT_SCENE, "a node cannot be put inside itself or its own child");
  uint32_t parents =
      parent ? scene->spaces.all.items[nodes[nodes[parent].parent].space].depth + 1 : 0;
  if (parents + (own_space ? space_height(scene, own_space) : 0) > NODE_DEPTH_LIMIT)
    return error_set(error, FAULT_SCENE, "nested too deeply: parents may go %d deep",
                     NODE_DEPTH_LIMIT);
  return true;
}

bool node_set_parent(Scene *scene, NodeIndex node, NodeIndex parent, Error *error) {
  const Node *self = &scene->nodes.items[node];
  if (self->parent == parent) return true;
  if (!may_adopt(scene, parent, node, error) || !space_open(scene, parent, error)) return false;
  node_unlink(scene, node);
  node_link(scene, node, parent);
  if (self->space) space_reparent(scene, self->space);
  if (!self->batch) return true;
  batch_write_motion(scene, self);
  batch_mark_bounds(self->batch, self->slot);
  self->batch->changes_since_sort++;
  return true;
}

NodeIndex node_panel_around(const Scene *scene, NodeIndex node) {
  const Node *nodes = scene->nodes.items;
  do node = nodes[node].parent;
  while (node && nodes[node].kind != NODE_PANEL);
  return node;
}

bool node_is_on_screen(const Scene *scene, NodeIndex node) {
  NodeKind kind = scene->nodes.items[node].kind;
  if (kind != NODE_LABEL) return kind == NODE_PANEL;
  const Label *label = &scene->details.items[node].extra->label;
  return label->on_screen || label->anchor || node_panel_around(scene, node);
}
