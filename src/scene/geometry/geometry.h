// Vertices and what joins them. A geometry never changes, so scenes and threads can share it.
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "base/error.h"
#include "math/box.h"
#include "math/color.h"

typedef struct {
  vec3s position, normal;
  vec2s uv;
  Color color;
} Vertex;

typedef struct {
  uint32_t *items; // from 0
  size_t count;
} Indices;

typedef enum {
  FACE_RIGHT,
  FACE_LEFT,
  FACE_TOP,
  FACE_BOTTOM,
  FACE_FRONT,
  FACE_BACK,
  FACE_COUNT
} Face;

typedef enum {
  FORM_OPEN,  // shows both sides
  FORM_SOLID, // closed; hides its back faces. Its mirror image in x is itself, with u as 1 - u
  FORM_CUBE,  // the unit cube; hides its back faces
} Form;

enum { ATTRIBUTE_NAME_SIZE = 64, NAMED_ATTRIBUTE_LIMIT = 12 };

// Further numbers for each vertex, which a user's vertex stage takes by name.
typedef struct {
  char name[ATTRIBUTE_NAME_SIZE]; // padded with zeros
  size_t width;                   // numbers for each vertex, from 1 to 4
  const float *values;
} NamedAttribute;

typedef struct Geometry {
  atomic_int references;
  size_t size;   // in bytes, with its lists
  uint64_t hash; // of everything below
  Form form;
  Vertex *vertices;
  size_t vertex_count;
  Indices triangles; // three each, anticlockwise from the front
  Indices edges;     // two each: the wireframe. If empty, it is the sides of the triangles
  Indices lines;     // two each
  Indices points;
  NamedAttribute *attributes;
  size_t attribute_count;
  Box bounds;
  float radius;             // of a sphere about the centre of `bounds` that holds every vertex
  struct Geometry *coarser; // the same round shape in fewer triangles, or NULL; owned
  float error;              // how far its triangles stray from that shape
  bool convex;              // no ray meets two of its faces from the front
  bool rounded;             // a cube whose nodes round it: see rounded_cube.h
  bool see_through;         // some vertex has an alpha below 1
  bool linear_colors;       // its vertices' colours mix as amounts of light, and not as written
  vec4s cells[FACE_COUNT];  // a cube's faces in the texture: least u and v, then width and height
} Geometry;

Geometry *geometry_retain(Geometry *geometry);
void geometry_release(Geometry *geometry); // NULL is fine

// NULL if it has none of that name.
const NamedAttribute *geometry_attribute(const Geometry *geometry, const char *name);

typedef enum { MESH_TRIANGLES, MESH_STRIP, MESH_LINES, MESH_LINE_STRIP, MESH_POINTS } MeshMode;

// Borrowed lists, as a script or a model file gives them. All but `positions` may be NULL.
typedef struct {
  MeshMode mode;
  size_t vertex_count;
  const vec3s *positions, *normals;
  const vec2s *uvs;
  const Color *colors;
  bool linear_colors;
  const uint32_t *indices; // from 0
  size_t index_count;
  bool counts_from_zero; // the script's indices did, for messages
  const NamedAttribute *attributes;
  size_t attribute_count;
} MeshLists;

// Each of these gives one reference, or fails if the result needs more than `memory` bytes.

// Computes normals that are missing, zero or not finite. A bad index, a position that is not finite
// or a count that does not suit the mode fails, naming the entry as a script counts: from 1. A
// strip that is too short to draw is empty.
Geometry *geometry_from_lists(const MeshLists *lists, size_t memory, Error *error);

// A sheet of `columns` by `rows` cells, facing along du × dv. `points` has one more of each, with u
// running fastest. Normals are smooth across seams and poles, and the wireframe has no diagonals.
Geometry *geometry_from_surface(const vec3s *points, size_t columns, size_t rows, size_t memory,
                                Error *error);
