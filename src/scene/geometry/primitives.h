// The built-in shapes. Each function gives one reference, and fails as those of geometry.h do.
#pragma once

#include "scene/geometry/geometry.h"

// Which cell of a picture each face of a cube shows.
typedef struct {
  int columns, rows;
  int cells[FACE_COUNT]; // from 0, along the rows from the top left
} Atlas;

#define ATLAS_WHOLE ((Atlas){.columns = 1, .rows = 1})

// These fit a box of edge 1 around the origin, with y as their axis.
Geometry *primitive_cube(const Atlas *atlas, Error *error);
Geometry *primitive_sphere(Error *error);
Geometry *primitive_cylinder(Error *error);
Geometry *primitive_cone(Error *error);
Geometry *primitive_torus(Error *error);
Geometry *primitive_plane(Error *error);

// These go from the origin to y = 1. The second is a rod 1 across, of which the top share `head`,
// if that is not 0, is a cone ARROW_HEAD_WIDTH across.
Geometry *primitive_line(Error *error);
Geometry *primitive_arrow(float head, Error *error);
#define ARROW_HEAD_WIDTH 3.0F

// A red, a green and a blue line from the origin, with a point at the end of each.
Geometry *primitive_axes(float size, Error *error);

// Lines `step` apart, counted from the centre, in a square of side `size` in xz. They are
// see-through, so as to be faint on any background.
Geometry *primitive_grid(float size, float step, size_t memory, Error *error);
