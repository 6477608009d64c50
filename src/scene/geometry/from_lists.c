#include "scene/geometry/geometry.h"

#include "scene/geometry/builder.h"

static bool is_finite(vec3s vector) {
  return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

// A mode joins the corners: the vertices that the indices name, or else all of them in order.
static size_t corner_count(const MeshLists *lists) {
  return lists->indices ? lists->index_count : lists->vertex_count;
}

static uint32_t corner(const MeshLists *lists, size_t i) {
  return lists->indices ? lists->indices[i] : (uint32_t)i;
}

static bool check_count(const MeshLists *lists, Error *error) {
  const char *list = lists->indices ? "indices" : "positions";
  size_t count = corner_count(lists);
  if (lists->mode == MESH_TRIANGLES && count % 3 != 0)
    return error_set(error, FAULT_SCENE, "triangles take three %s each, but there are %zu", list,
                     count);
  if (lists->mode == MESH_LINES && count % 2 != 0)
    return error_set(error, FAULT_SCENE, "lines take two %s each, but there are %zu", list, count);
  return true;
}

static bool check_entries(const MeshLists *lists, Error *error) {
  for (size_t i = 0; i < lists->vertex_count; i++)
    if (!is_finite(lists->positions[i]))
      return error_set(error, FAULT_SCENE, "positions[%zu] is not finite", i + 1);
  for (size_t i = 0; i < corner_count(lists); i++)
    if (corner(lists, i) >= lists->vertex_count)
      return error_set(error, FAULT_SCENE,
                       "indices[%zu] is %u, but the mesh has %zu positions, counted from %d", i + 1,
                       corner(lists, i) + !lists->counts_from_zero, lists->vertex_count,
                       !lists->counts_from_zero);
  return true;
}

static GeometryRoom room_for(const MeshLists *lists) {
  GeometryRoom room = {.vertices = (double)lists->vertex_count};
  room.attributes = (double)lists->attribute_count;
  for (size_t i = 0; i < lists->attribute_count; i++)
    room.attribute_numbers += room.vertices * (double)lists->attributes[i].width;
  double corners = (double)corner_count(lists);
  switch (lists->mode) {
  case MESH_TRIANGLES: room.triangles = corners / 3; break;
  case MESH_STRIP: room.triangles = fmax(corners - 2, 0); break;
  case MESH_LINES: room.lines = corners / 2; break;
  case MESH_LINE_STRIP: room.lines = fmax(corners - 1, 0); break;
  case MESH_POINTS: room.points = corners; break;
  }
  return room;
}

static void join_strip(Geometry *geometry, const MeshLists *lists) {
  for (size_t i = 0; i + 2 < corner_count(lists); i++) {
    // Every other triangle of a strip runs clockwise until two corners are swapped.
    uint32_t a = corner(lists, i + i % 2), b = corner(lists, i + 1 - i % 2);
    uint32_t c = corner(lists, i + 2);
    // A repeated index only stitches two strips together, and must not show in the wireframe.
    if (a != b && b != c && c != a) geometry_add_triangle(geometry, a, b, c);
  }
}

static void join_line_strip(Geometry *geometry, const MeshLists *lists) {
  for (size_t i = 0; i + 1 < corner_count(lists); i++)
    indices_add_pair(&geometry->lines, corner(lists, i), corner(lists, i + 1));
}

static void join_in_order(Indices *indices, const MeshLists *lists) {
  for (size_t i = 0; i < corner_count(lists); i++) indices_add(indices, corner(lists, i));
}

static void join(Geometry *geometry, const MeshLists *lists) {
  switch (lists->mode) {
  case MESH_TRIANGLES: join_in_order(&geometry->triangles, lists); break;
  case MESH_STRIP: join_strip(geometry, lists); break;
  case MESH_LINES: join_in_order(&geometry->lines, lists); break;
  case MESH_LINE_STRIP: join_line_strip(geometry, lists); break;
  case MESH_POINTS: join_in_order(&geometry->points, lists); break;
  }
}

static bool gives_normal(const MeshLists *lists, size_t i) {
  return lists->normals && is_finite(lists->normals[i]) && !glms_vec3_eq(lists->normals[i], 0);
}

static void set_normals(Geometry *geometry, const MeshLists *lists) {
  size_t given = 0;
  while (given < lists->vertex_count && gives_normal(lists, given)) given++;
  if (given < lists->vertex_count) normals_from_triangles(geometry);
  for (size_t i = 0; i < lists->vertex_count; i++)
    if (gives_normal(lists, i)) geometry->vertices[i].normal = vector_unit(lists->normals[i]);
}

Geometry *geometry_from_lists(const MeshLists *lists, size_t memory, Error *error) {
  if (!check_count(lists, error) || !check_entries(lists, error)) return NULL;
  Geometry *geometry = geometry_create(FORM_OPEN, room_for(lists), memory, error);
  if (!geometry) return NULL;
  for (size_t i = 0; i < lists->vertex_count; i++) {
    Vertex vertex = {.position = lists->positions[i], .color = COLOR_WHITE};
    if (lists->uvs) vertex.uv = lists->uvs[i];
    if (lists->colors) vertex.color = lists->colors[i];
    geometry_add_vertex(geometry, vertex);
  }
  geometry->linear_colors = lists->linear_colors;
  geometry_add_attributes(geometry, lists->attributes, lists->attribute_count);
  join(geometry, lists);
  set_normals(geometry, lists);
  return geometry_finish(geometry);
}

// Adds a point of a sheet, and joins it to those that came before it.
static void add_sheet_point(Geometry *geometry, Vertex vertex, uint32_t width) {
  uint32_t here = geometry_add_vertex(geometry, vertex);
  bool has_left = here % width > 0, has_below = here >= width;
  if (has_left) indices_add_pair(&geometry->edges, here - 1, here);
  if (has_below) indices_add_pair(&geometry->edges, here - width, here);
  if (has_left && has_below)
    geometry_add_quad(geometry, here - width - 1, here - width, here, here - 1);
}

Geometry *geometry_from_surface(const vec3s *points, size_t columns, size_t rows, size_t memory,
                                Error *error) {
  if (columns == 0 || rows == 0) {
    error_set(error, FAULT_SCENE, "a surface needs at least one cell each way");
    return NULL;
  }
  double across = (double)columns, along = (double)rows;
  GeometryRoom room = {.vertices = (across + 1) * (along + 1),
                       .triangles = 2 * across * along,
                       .edges = 2 * across * along + across + along};
  Geometry *geometry = geometry_create(FORM_OPEN, room, memory, error);
  if (!geometry) return NULL;
  for (size_t row = 0; row <= rows; row++) {
    for (size_t column = 0; column <= columns; column++) {
      vec2s uv = {{(float)column / (float)columns, (float)row / (float)rows}};
      Vertex vertex = {.position = *points++, .uv = uv, .color = COLOR_WHITE};
      if (!is_finite(vertex.position)) {
        error_set(error, FAULT_SCENE, "the surface is not finite at u = %g, v = %g", uv.x, uv.y);
        geometry_release(geometry);
        return NULL;
      }
      add_sheet_point(geometry, vertex, (uint32_t)columns + 1);
    }
  }
  normals_from_sheet(geometry, columns, rows);
  return geometry_finish(geometry);
}
