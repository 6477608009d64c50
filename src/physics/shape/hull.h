// The few corners that stand for a mesh in a body that moves.
#pragma once

#include "base/map.h"
#include "scene/geometry/mesh.h"

enum { HULL_MOST_POINTS = 218 };

typedef ARRAY(Mesh *) MeshList;

// How a solid's volume lies.
typedef struct {
  float volume;
  vec3s center;
  mat3s spread; // the mean of x · transpose(x), for its points as seen from the centre
} Bulk;

// Its points and its bulk are in the box of edge 1, which `matrix` puts closely round the mesh.
typedef struct {
  size_t references; // count them yourself
  mat4s matrix;
  Bulk bulk;
  bool is_box; // it fills that
  int point_count;
  vec3s points[HULL_MOST_POINTS];
} Hull;

// Of meshes with triangles, together. From `cache`, or else new and added to it. NULL if memory
// runs out.
Hull *hull_of(Map *cache, Budget *budget, const MeshList *meshes);
// Frees those with no references.
void hulls_sweep(Map *cache);
