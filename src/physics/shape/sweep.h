// Where a convex solid that moves in a straight line first meets another.
#pragma once

#include "physics/bullet/bullet.h"

typedef struct {
  vec3s from, move; // offsets from where the solid lies
  float contact;    // a gap this small counts as none
  float share;      // of the move, at the earliest meeting so far; 1 at first
  Gap gap;          // there
} Sweep;

// True if it meets `obstacle` no later than anything before. What it touches but does not move into
// is no obstacle.
bool sweep_against(Sweep *sweep, const Convex *solid, const Convex *obstacle);

// Around all that it passes through.
Box sweep_bounds(const Sweep *sweep, Box start);
