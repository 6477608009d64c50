// A node's path through time, as a line with see-through copies of the node along it.
#pragma once

#include "hud/draw/painter.h"
#include "scene/trail.h"

typedef struct {
  const Trail *trail, *earlier; // the second as it was before the last save
  double from, to;              // the part of them to show
  double now;                   // later ghosts are fainter
} ShownTrail;

void trail_ghosts_draw(Painter *painter, Scene *scene, const ShownTrail *shown);
