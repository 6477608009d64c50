// Finds the pieces of a shape that lie in a region.
#pragma once

#include "physics/bullet/bullet.h"
#include "physics/shape/parts.h"

// Visits each solid and each triangle that may meet `region` once `matrix` has moved them, as it
// then lies. A visit that gives false is the last.
void parts_search(const Parts *parts, mat4s matrix, Box region,
                  bool (*visit)(void *context, const Convex *piece), void *context);
// The same for the triangles of one mesh.
void triangles_search(Mesh *mesh, mat4s matrix, Box region, TriangleVisit *visit, void *context);
