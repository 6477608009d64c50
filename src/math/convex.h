// Convex solids, known by their farthest point in any direction.
#pragma once

#include "math/box.h"

typedef enum { CONVEX_CUBE, CONVEX_SPHERE, CONVEX_CYLINDER, CONVEX_CONE, CONVEX_HULL } ConvexForm;

// A form in the box of edge 1 around the origin, as `matrix` moves, stretches, shears or flattens
// it.
typedef struct {
  ConvexForm form;
  mat4s matrix;
  // A hull is all that lies within `radius` of what these borrowed points enclose.
  const vec3s *points;
  int point_count;
  float radius; // or that of a cube's edges, as a share of its least size
} Convex;

// `direction` has any length.
void convex_farthest(const Convex *convex, const double direction[3], double point[3]);

Box convex_bounds(const Convex *convex);
// Half of the least distance between two sides of its box.
float convex_half_thickness(const Convex *convex);
// With each side taken in by `depth`, but to no less than flat.
Convex convex_inset(Convex convex, float depth);
