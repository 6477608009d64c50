// How a geometry is made: create it with room, add to it, and finish it, after which it is
// constant.
#pragma once

#include "scene/geometry/geometry.h"

// The most of each that will be added. Doubles, so that a product of absurd counts cannot wrap.
typedef struct {
  double vertices, triangles, edges, lines, points;
  double attributes, attribute_numbers; // the second in all of them together
} GeometryRoom;

// Empty, with one reference. Fails if it needs more than `memory` bytes.
Geometry *geometry_create(Form form, GeometryRoom room, size_t memory, Error *error);

// Copies them all at once, after the vertices have been added.
void geometry_add_attributes(Geometry *geometry, const NamedAttribute *attributes, size_t count);

// Works out the bounds, radius, see_through and hash. Gives `geometry` back.
Geometry *geometry_finish(Geometry *geometry);

// Sets every vertex's normal from the triangles that share the vertex.
void normals_from_triangles(Geometry *geometry);

// The same for the sheet of geometry_from_surface, where vertices that meet along a seam or at a
// pole count as one.
void normals_from_sheet(Geometry *geometry, size_t columns, size_t rows);

// Gives the vertex's index.
static inline uint32_t geometry_add_vertex(Geometry *geometry, Vertex vertex) {
  geometry->vertices[geometry->vertex_count] = vertex;
  return (uint32_t)geometry->vertex_count++;
}

static inline void indices_add(Indices *indices, uint32_t index) {
  indices->items[indices->count++] = index;
}

static inline void indices_add_pair(Indices *indices, uint32_t a, uint32_t b) {
  indices_add(indices, a);
  indices_add(indices, b);
}

static inline void geometry_add_triangle(Geometry *geometry, uint32_t a, uint32_t b, uint32_t c) {
  indices_add_pair(&geometry->triangles, a, b);
  indices_add(&geometry->triangles, c);
}

// The corners go anticlockwise, and the diagonal joins `a` to `c`.
static inline void geometry_add_quad(Geometry *geometry, uint32_t a, uint32_t b, uint32_t c,
                                     uint32_t d) {
  geometry_add_triangle(geometry, a, b, c);
  geometry_add_triangle(geometry, a, c, d);
}
