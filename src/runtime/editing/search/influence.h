// Which lines of a script set a node's numbers, and which of those it sets again in each frame.
#pragma once

#include "runtime/world.h"
#include "scene/node/properties.h"

typedef struct {
  unsigned scripted;                   // in each frame: see property_bits
  SourceLine lines[PROPERTY_COUNT][3]; // that set each last
} Influence;

// Loads the world, and runs a frame in it.
void influence_find(Influence *influence, World *world, NodeId node);
