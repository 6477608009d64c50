// The coordinate spaces that parents give their children. Children are stored and uploaded relative
// to their space, so moving a parent changes one matrix here and touches no child.
#pragma once

#include "scene/node.h"

typedef struct {
  mat4s world; // as of the last scene_settle; all zeros while hidden
  NodeIndex node, first_child;
  uint32_t child_count;
  uint32_t depth;                               // 0 for the root's
  uint32_t parent, first_space, next, previous; // the tree of spaces alone; 0 ends a list
  uint64_t placed_in;                           // the round in which `world` was last worked out
  bool hidden;                                  // it or a space above it; as current as `world`
  bool queued;
  bool wide; // has too many children to visit when it moves
} Space;

typedef struct {
  ARRAY(Space) all;      // the first is the root's
  ARRAY(uint32_t) queue; // moved, or spinning; has room for all
  uint32_t first_free;
  uint64_t round;
  double time;                     // of the last round
  bool moved;                      // by the script, since then
  size_t changed_from, changed_to; // the places whose `world` the renderer has yet to take
} Spaces;

// Gives `node` a space if it has none.
bool space_open(Scene *scene, NodeIndex node, Error *error);
// The node has no children left.
void space_close(Scene *scene, NodeIndex node);
// Call once the node of this space has another parent.
void space_reparent(Scene *scene, uint32_t space);
// How many levels of nodes lie below the node of this space.
uint32_t space_height(const Scene *scene, uint32_t space);

// Does nothing for 0, the `space` of a node that has none.
void space_moved(Scene *scene, uint32_t space);

bool spaces_are_stale(const Scene *scene);

// Brings every `world` up to date, and marks the chunks that it moved. True if a wide space moved,
// whose chunks are for the caller to find by `placed_in`.
bool spaces_place(Scene *scene);
