// Where one node was over a stretch of time. It outlasts the scenes that it was taken from.
#pragma once

#include "scene/scene.h"

typedef struct {
  mat4s world;
  double time;
  bool continues; // the node was there at the point before too
} TrailPoint;

// A zeroed one is empty.
typedef struct {
  ARRAY(TrailPoint) points; // by time
  Geometry *geometry;       // the node's, or NULL
  bool is_broken;           // the node was missing at the last look
} Trail;

// Adds where the node is now, if it is there and shown.
void trail_add(Trail *trail, const Scene *scene, NodeId id, double time);
void trail_free(Trail *trail);
