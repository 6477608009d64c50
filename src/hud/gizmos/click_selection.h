// The point on a node that the user has clicked, and its marks in the scene.
#pragma once

#include "hud/draw/painter.h"
#include "scene/picking.h"

// A zeroed one is empty.
typedef struct {
  NodeId id;
  vec3s point; // in the node's own space
  // By these and the id, the node is known again after a reload.
  NodeKind kind;
  uint64_t file_hash;
  int32_t line;
  uint32_t rank; // how many nodes of its kind that line made before it
  Color color;
} Selection;

// Empty for NODE_ROOT. With no `hit` on it, the point is its origin.
Selection selection_of(const Scene *scene, NodeIndex node, const Hit *hit);

// The same node in a scene that was loaded afresh, or an empty selection.
Selection selection_carried(Selection selection, const Scene *scene);

void selection_outline_draw(Selection selection, Painter *painter, Scene *scene);
// That, and a dot on the point.
void selection_draw(Selection selection, Painter *painter, Scene *scene);
