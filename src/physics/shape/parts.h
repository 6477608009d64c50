// What a node and those in it draw, as convex solids and meshes of triangles.
#pragma once

#include "math/convex.h"
#include "physics/shape/hull.h"
#include "scene/data/scene.h"

typedef struct {
  Convex convex; // of a mesh, only the matrix
  Mesh *mesh;    // NULL but for triangles; holds a reference, as the next does
  Hull *hull;    // may be NULL
  Box bounds;
  bool continues; // the surface of the mesh before it, in another material
} Part;

// A zeroed one is empty.
typedef struct {
  ARRAY(Part) all;
  BoxTree tree; // see parts_index
  Box bounds;
} Parts;

typedef struct {
  const Scene *scene;
  Map *hulls;                                        // NULL: a mesh is its triangles
  bool as_at_first;                                  // what spins within it stands as at t = 0
  bool (*leaves_out)(void *context, NodeIndex node); // with all that is in it; may be NULL
  void *context;
} PartSource;

// Fills empty parts, with `matrix` in place of the node's own. Hidden nodes count. False if memory
// runs out, and then they are empty.
bool parts_gather(Parts *parts, const PartSource *source, NodeIndex node, mat4s matrix);
// Makes searches of many parts quick, if there is memory for it.
void parts_index(Parts *parts, Budget *budget);
void parts_free(Parts *parts);

uint64_t parts_hash(const Parts *parts);
