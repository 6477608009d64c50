// A cube with rounded edges. Its vertices stand at a sharp cube's corners, with the normals of the
// rounded one, and each node moves them along those by its own radius. So one mesh serves every
// radius and scale, and what knows nothing of rounding sees a cube.
#pragma once

#include "scene/geometry/primitives.h"

// Its vertices take the faces in turn. Its coarsest form is the sharp cube, and each form's `error`
// is for a radius of 1.
Geometry *primitive_rounded_cube(const Atlas *atlas, Error *error);

// What one node makes of it. shaders/instance.glsl does the same.
typedef struct {
  vec3s size;  // along the node's own axes; never 0
  vec3s share; // of that, which the radius takes
} Rounding;

// A radius is cut down to half the shortest side.
Rounding rounding_of(mat4s local_matrix, float radius);

static inline vec3s rounding_position(const Rounding *rounding, const Vertex *vertex) {
  vec3s inward = glms_vec3_muladds(vertex->position, -2, vertex->normal);
  return glms_vec3_muladd(inward, rounding->share, vertex->position);
}

// In the node's own space. Any other geometry's vertex stays as it is.
Vertex rounding_vertex(const Rounding *rounding, const Geometry *geometry, size_t index);

// Which face of either kind of cube the vertex belongs to.
static inline Face cube_face_of(const Geometry *cube, size_t vertex) {
  return (Face)(cube->rounded ? vertex % FACE_COUNT : vertex / 4);
}
