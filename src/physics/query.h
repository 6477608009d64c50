// What can be asked of shapes with no simulation. The node in question needs no body.
#pragma once

#include "physics/body.h"
#include "scene/picking.h"

// Whether the two intersect, each with all that is in it. Those that only touch do not.
bool physics_overlap(Physics *physics, NodeIndex a, NodeIndex b, bool *overlaps, Error *error);

// The node of each is NODE_ROOT if there was none.
typedef struct {
  Hit first;  // but for ground that it stood on already, if there is any other
  Hit ground; // the last whose surface is level enough to stand on
} SlideHits;

// Moves the node by `offset`, in its parent's axes, as far as bodies let it and then along them.
bool physics_slide(Physics *physics, NodeIndex node, vec3s offset, SlideHits *hits, Error *error);
