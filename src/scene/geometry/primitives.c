// The built-in shapes that are made of squares and straight lines.
#include "scene/geometry/primitives.h"

#include "scene/geometry/builder.h"

enum { GRID_MOST_STEPS = 10000 };

// `u` and `v` are the directions of a picture's right and up, as seen from outside.
typedef struct {
  const char *name;
  vec3s normal, u, v;
} Side;

static const Side SIDES[FACE_COUNT] = {
    [FACE_RIGHT] = {"right", {{1, 0, 0}}, {{0, 0, -1}}, {{0, 1, 0}}},
    [FACE_LEFT] = {"left", {{-1, 0, 0}}, {{0, 0, 1}}, {{0, 1, 0}}},
    [FACE_TOP] = {"top", {{0, 1, 0}}, {{1, 0, 0}}, {{0, 0, -1}}},
    [FACE_BOTTOM] = {"bottom", {{0, -1, 0}}, {{1, 0, 0}}, {{0, 0, 1}}},
    [FACE_FRONT] = {"front", {{0, 0, 1}}, {{1, 0, 0}}, {{0, 1, 0}}},
    [FACE_BACK] = {"back", {{0, 0, -1}}, {{-1, 0, 0}}, {{0, 1, 0}}},
};

// A square of edge 1 at `height` along the side's normal, showing `cell` of the texture. Its four
// vertices go anticlockwise from the picture's bottom left.
static void add_square(Geometry *geometry, const Side *side, float height, vec4s cell) {
  static const vec2s CORNERS[] = {{{0, 0}}, {{1, 0}}, {{1, 1}}, {{0, 1}}};
  uint32_t first = (uint32_t)geometry->vertex_count;
  for (int i = 0; i < 4; i++) {
    vec2s corner = CORNERS[i];
    vec3s position = glms_vec3_scale(side->normal, height);
    position = glms_vec3_muladds(side->u, corner.x - 0.5F, position);
    position = glms_vec3_muladds(side->v, corner.y - 0.5F, position);
    vec2s uv = {{cell.x + corner.x * cell.z, cell.y + corner.y * cell.w}};
    geometry_add_vertex(geometry, (Vertex){position, side->normal, uv, COLOR_WHITE});
  }
  geometry_add_quad(geometry, first, first + 1, first + 2, first + 3);
}

// Outlines the latest square: every side of it, or with a `stride` of 2 its bottom and top.
static void outline_square(Geometry *geometry, uint32_t stride) {
  uint32_t first = (uint32_t)geometry->vertex_count - 4;
  for (uint32_t i = 0; i < 4; i += stride)
    indices_add_pair(&geometry->edges, first + i, first + (i + 1) % 4);
}

static bool check_atlas(const Atlas *atlas, Error *error) {
  int64_t count = (int64_t)atlas->columns * atlas->rows;
  for (int face = 0; face < FACE_COUNT; face++)
    if (atlas->cells[face] < 0 || atlas->cells[face] >= count)
      return error_set(error, FAULT_SCENE,
                       "the %s face shows cell %lld, but an atlas of %d by %d has cells 1 to %lld",
                       SIDES[face].name, atlas->cells[face] + 1LL, atlas->columns, atlas->rows,
                       (long long)count);
  return true;
}

static vec4s atlas_cell(const Atlas *atlas, int cell) {
  int column = cell % atlas->columns, rows_below = atlas->rows - 1 - cell / atlas->columns;
  float columns = (float)atlas->columns, rows = (float)atlas->rows;
  return VEC4((float)column / columns, (float)rows_below / rows, 1 / columns, 1 / rows);
}

Geometry *primitive_cube(const Atlas *atlas, Error *error) {
  if (!check_atlas(atlas, error)) return NULL;
  GeometryRoom room = {.vertices = 24, .triangles = 12, .edges = 12};
  Geometry *geometry = geometry_create(FORM_CUBE, room, SIZE_MAX, error);
  if (!geometry) return NULL;
  for (int face = 0; face < FACE_COUNT; face++) {
    geometry->cells[face] = atlas_cell(atlas, atlas->cells[face]);
    add_square(geometry, &SIDES[face], 0.5F, geometry->cells[face]);
    // Between them, these give each edge once.
    if (face == FACE_FRONT || face == FACE_BACK) outline_square(geometry, 1);
    if (face == FACE_RIGHT || face == FACE_LEFT) outline_square(geometry, 2);
  }
  return geometry_finish(geometry);
}

Geometry *primitive_plane(Error *error) {
  GeometryRoom room = {.vertices = 4, .triangles = 2, .edges = 4};
  Geometry *geometry = geometry_create(FORM_OPEN, room, SIZE_MAX, error);
  if (!geometry) return NULL;
  add_square(geometry, &SIDES[FACE_TOP], 0, VEC4(0, 0, 1, 1));
  outline_square(geometry, 1);
  return geometry_finish(geometry);
}

// Gives the index of its end.
static uint32_t add_line(Geometry *geometry, vec3s from, vec3s to, Color color) {
  Vertex vertex = {.position = from, .normal = VEC3(0, 1, 0), .color = color};
  uint32_t start = geometry_add_vertex(geometry, vertex);
  vertex.position = to;
  uint32_t end = geometry_add_vertex(geometry, vertex);
  indices_add_pair(&geometry->lines, start, end);
  return end;
}

Geometry *primitive_line(Error *error) {
  Geometry *geometry =
      geometry_create(FORM_OPEN, (GeometryRoom){.vertices = 2, .lines = 1}, SIZE_MAX, error);
  if (!geometry) return NULL;
  add_line(geometry, VEC3(0, 0, 0), VEC3(0, 1, 0), COLOR_WHITE);
  return geometry_finish(geometry);
}

static bool check_size(float size, Error *error) {
  return (size >= 0 && isfinite(size)) ||
         error_set(error, FAULT_SCENE, "size must be 0 or more, not %g", size);
}

Geometry *primitive_axes(float size, Error *error) {
  static const Color COLORS[] = {{1, 0.15F, 0.15F, 1}, {0.1F, 0.85F, 0.1F, 1}, {0.15F, 0.3F, 1, 1}};
  if (!check_size(size, error)) return NULL;
  GeometryRoom room = {.vertices = 6, .lines = 3, .points = 3};
  Geometry *geometry = geometry_create(FORM_OPEN, room, SIZE_MAX, error);
  if (!geometry) return NULL;
  for (int axis = 0; axis < 3; axis++) {
    vec3s end = VEC3(0, 0, 0);
    end.raw[axis] = size;
    indices_add(&geometry->points, add_line(geometry, VEC3(0, 0, 0), end, COLORS[axis]));
  }
  return geometry_finish(geometry);
}

// How many lines lie on each side of a centre line.
static bool count_grid_lines(float size, float step, int *count, Error *error) {
  if (!check_size(size, error)) return false;
  if (!(step > 0 && isfinite(step)))
    return error_set(error, FAULT_SCENE, "step must be more than 0, not %g", step);
  // A step such as 0.1 is not exact, yet must reach the border.
  double steps = (double)size / step * (1 + 1e-6);
  if (steps >= GRID_MOST_STEPS + 1)
    return error_set(error, FAULT_SCENE,
                     "a grid may be at most %d steps across, but size %g with step %g makes %.6g",
                     GRID_MOST_STEPS, size, step, (double)size / step);
  *count = (int)(steps / 2);
  return true;
}

Geometry *primitive_grid(float size, float step, size_t memory, Error *error) {
  static const Color FAINT = {0.5F, 0.5F, 0.5F, 0.35F}, STRONG = {0.5F, 0.5F, 0.5F, 0.9F};
  int each_side = 0;
  if (!count_grid_lines(size, step, &each_side, error)) return NULL;
  double lines = 2 * (2.0 * each_side + 1);
  GeometryRoom room = {.vertices = 2 * lines, .lines = lines};
  Geometry *geometry = geometry_create(FORM_OPEN, room, memory, error);
  if (!geometry) return NULL;
  float half = size / 2;
  for (int i = -each_side; i <= each_side; i++) {
    float at = glm_clamp((float)i * step, -half, half);
    Color color = i == 0 ? STRONG : FAINT;
    add_line(geometry, VEC3(at, 0, -half), VEC3(at, 0, half), color);
    add_line(geometry, VEC3(-half, 0, at), VEC3(half, 0, at), color);
  }
  return geometry_finish(geometry);
}
