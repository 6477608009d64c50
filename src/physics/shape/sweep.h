// Where a solid that moves first meets another.
#pragma once

#include "physics/bullet/bullet.h"

typedef struct {
  vec3s from, move; // offsets from where the solid lies
  float contact;    // a gap this small counts as none
  float share;      // of the move, at the earliest meeting so far; 1 at first
  Gap gap;          // there
} Sweep;

// For a straight move. True if it meets `obstacle` no later than anything before. What it touches
// but does not move into is no obstacle.
bool sweep_against(Sweep *sweep, const Convex *solid, const Convex *obstacle);

// The widest gap between two boxes along any axis that could part them, which is no more than their
// distance. Where they overlap it is negative. The matrix only turns and moves.
float boxes_gap(Box a, Box b, mat4s b_to_a);

// Around all that it passes through.
Box sweep_bounds(const Sweep *sweep, Box start);
