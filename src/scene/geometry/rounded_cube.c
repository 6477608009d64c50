#include "scene/geometry/rounded_cube.h"

#include <stdlib.h>

#include "scene/geometry/builder.h"

// The steps in which a face goes round its half of each edge, from coarse to fine.
static const int STEP_COUNTS[] = {1, 2, 4};
static const float SHARP_ERROR = 0.5F;

// A face is a grid. Its middle cell is flat, and the others bend by up to 45 degrees. Gives the
// tangent of that angle for a row or a column, and at which end of the face it stands.
static float bend_at(int line, int steps, int *end) {
  *end = line > steps;
  int step = line - steps - *end;
  if (abs(step) == steps) return step < 0 ? -1 : 1; // exactly, or two faces would not meet
  return tanf(GLM_PI_4f * (float)step / (float)steps);
}

static Vertex grid_vertex(const Geometry *sharp, Face face, int column, int row, int steps) {
  const Vertex *corners = &sharp->vertices[4 * face];
  int right = 0, up = 0;
  float along_u = bend_at(column, steps, &right), along_v = bend_at(row, steps, &up);
  Vertex vertex = corners[up ? 3 - right : right];
  vec3s u = glms_vec3_sub(corners[1].position, corners[0].position);
  vec3s v = glms_vec3_sub(corners[3].position, corners[0].position);
  vertex.normal =
      vector_unit(glms_vec3_muladds(u, along_u, glms_vec3_muladds(v, along_v, vertex.normal)));
  return vertex;
}

// Each cell's diagonal points away from the face's middle, so the shape is its own mirror image.
static void add_cell(Geometry *geometry, Face face, int column, int row, int steps) {
  uint32_t side = 2 * (uint32_t)steps + 2, right = FACE_COUNT, up = FACE_COUNT * side;
  uint32_t first = face + (uint32_t)column * right + (uint32_t)row * up;
  if ((column < steps) == (row < steps))
    geometry_add_quad(geometry, first, first + right, first + right + up, first + up);
  else
    geometry_add_quad(geometry, first + right, first + right + up, first + up, first);
  // The wireframe is where the faces meet: all four sides of two faces, and two sides of two more.
  bool is_framed = face == FACE_FRONT || face == FACE_BACK;
  if (face == FACE_TOP || face == FACE_BOTTOM) return;
  if (row == 0) indices_add_pair(&geometry->edges, first, first + right);
  if (row == 2 * steps) indices_add_pair(&geometry->edges, first + up, first + up + right);
  if (is_framed && column == 0) indices_add_pair(&geometry->edges, first, first + up);
  if (is_framed && column == 2 * steps)
    indices_add_pair(&geometry->edges, first + right, first + right + up);
}

static Geometry *round_off(const Geometry *sharp, int steps, Error *error) {
  int side = 2 * steps + 2, cells = side - 1;
  GeometryRoom room = {
      .vertices = 6.0 * side * side, .triangles = 12.0 * cells * cells, .edges = 12.0 * cells};
  Geometry *geometry = geometry_create(FORM_CUBE, room, SIZE_MAX, error);
  if (!geometry) return NULL;
  geometry->rounded = true;
  geometry->error = 1 - cosf(GLM_SQRT2f * GLM_PI_4f / 2 / (float)steps);
  for (Face face = 0; face < FACE_COUNT; face++) geometry->cells[face] = sharp->cells[face];
  for (int i = 0; i < side * side; i++) {
    for (Face face = 0; face < FACE_COUNT; face++) {
      int column = i % side, row = i / side;
      geometry_add_vertex(geometry, grid_vertex(sharp, face, column, row, steps));
      if (column < cells && row < cells) add_cell(geometry, face, column, row, steps);
    }
  }
  return geometry_finish(geometry);
}

Geometry *primitive_rounded_cube(const Atlas *atlas, Error *error) {
  Geometry *sharp = primitive_cube(atlas, error), *coarser = sharp;
  if (sharp) sharp->error = SHARP_ERROR;
  for (size_t i = 0; i < sizeof STEP_COUNTS / sizeof *STEP_COUNTS && coarser; i++) {
    Geometry *geometry = round_off(sharp, STEP_COUNTS[i], error);
    if (geometry) {
      geometry->size += coarser->size;
      geometry->coarser = coarser;
    } else {
      geometry_release(coarser);
    }
    coarser = geometry;
  }
  return coarser;
}

Rounding rounding_of(mat4s local_matrix, float radius) {
  Rounding rounding;
  for (int i = 0; i < 3; i++)
    rounding.size.raw[i] = fmaxf(vector_length(glms_vec3(local_matrix.col[i])), 1e-12F);
  radius = fminf(radius, glms_vec3_min(rounding.size) / 2);
  rounding.share = glms_vec3_div(glms_vec3_broadcast(radius), rounding.size);
  return rounding;
}

Vertex rounding_vertex(const Rounding *rounding, const Geometry *geometry, size_t index) {
  Vertex vertex = geometry->vertices[index];
  if (!geometry->rounded) return vertex;
  vec3s position = rounding_position(rounding, &vertex);
  vec3s move = glms_vec3_sub(position, vertex.position);
  Face face = cube_face_of(geometry, index);
  size_t side = (size_t)lrint(sqrt((double)geometry->vertex_count / FACE_COUNT));
  const Vertex *first = &geometry->vertices[face];
  vec3s u = glms_vec3_sub(first[FACE_COUNT * (side - 1)].position, first->position);
  vec3s v = glms_vec3_sub(first[FACE_COUNT * (side - 1) * side].position, first->position);
  vertex.uv.x += glms_vec3_dot(move, u) * geometry->cells[face].z;
  vertex.uv.y += glms_vec3_dot(move, v) * geometry->cells[face].w;
  vertex.position = position;
  vertex.normal = vector_unit(glms_vec3_mul(vertex.normal, rounding->size));
  return vertex;
}
