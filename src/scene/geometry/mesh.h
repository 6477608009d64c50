// A geometry as one scene uses it.
#pragma once

#include "math/box_tree.h"
#include "scene/geometry/geometry.h"
#include "scene/material/resource.h"

typedef struct {
  Resource resource;
  Geometry *geometry;
  BoxTree triangles; // see mesh_search
  int full_searches; // of this geometry
} Mesh;

// Gives one reference. Both take their own to the geometry, and charge the scene for it.
Mesh *mesh_create(Resources *owner, Geometry *geometry, Error *error);
bool mesh_set_geometry(Mesh *mesh, Geometry *geometry, Error *error);

// Visits the triangles that the search may want: all of them, until a tree has been paid for.
void mesh_search(Mesh *mesh, const BoxSearch *search);
// Builds that tree now, if it would help and there is memory for it.
void mesh_index(Mesh *mesh);
