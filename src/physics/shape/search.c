#include "physics/shape/search.h"

typedef struct {
  mat4s matrix;
  Box region;
  bool is_over;
  void *context;
  // Of a search of parts.
  const Parts *parts;
  bool (*visit_piece)(void *context, const Convex *piece);
  // Of one of triangles.
  const Geometry *geometry;
  TriangleVisit *visit_triangle;
} Search;

static bool enters(void *context, Box box) {
  const Search *search = context;
  return !search->is_over && boxes_meet(box_transform(box, search->matrix), search->region);
}

static Box triangle_bounds(const vec3s corners[3]) {
  return box_include(box_include((Box){corners[0], corners[0]}, corners[1]), corners[2]);
}

static void try_triangle(void *context, size_t index) {
  Search *search = context;
  vec3s corners[3];
  for (size_t k = 0; k < 3; k++) {
    uint32_t vertex = search->geometry->triangles.items[3 * index + k];
    corners[k] = matrix_point(search->matrix, search->geometry->vertices[vertex].position);
  }
  if (!search->is_over && boxes_meet(triangle_bounds(corners), search->region))
    search->is_over = !search->visit_triangle(search->context, corners, (int)index);
}

void triangles_search(Mesh *mesh, mat4s matrix, Box region, TriangleVisit *visit, void *context) {
  Search search = {matrix, region, .context = context, .geometry = mesh->geometry,
                   .visit_triangle = visit};
  mesh_search(mesh, &(BoxSearch){enters, try_triangle, &search});
}

static bool visit_as_piece(void *context, const vec3s corners[3], int index) {
  (void)index;
  Search *search = context;
  Box box = triangle_bounds(corners);
  vec3s center = box_center(box), points[3];
  vec3s size = glms_vec3_maxv(glms_vec3_sub(box.max, box.min), glms_vec3_broadcast(1e-20F));
  for (size_t k = 0; k < 3; k++) points[k] = glms_vec3_div(glms_vec3_sub(corners[k], center), size);
  Convex piece = {CONVEX_HULL, matrix_compose(center, glms_mat4_identity(), size), points, 3, 0};
  search->is_over = !search->visit_piece(search->context, &piece);
  return !search->is_over;
}

static void try_part(void *context, size_t index) {
  Search *search = context;
  const Part *part = &search->parts->all.items[index];
  if (!enters(search, part->bounds)) return;
  Convex piece = part->convex;
  piece.matrix = glms_mat4_mul(search->matrix, piece.matrix);
  if (part->mesh)
    triangles_search(part->mesh, piece.matrix, search->region, visit_as_piece, search);
  else
    search->is_over = !search->visit_piece(search->context, &piece);
}

void parts_search(const Parts *parts, mat4s matrix, Box region,
                  bool (*visit)(void *context, const Convex *piece), void *context) {
  Search search = {matrix, region, .context = context, .parts = parts, .visit_piece = visit};
  box_tree_search(&parts->tree, &(BoxSearch){enters, try_part, &search});
  for (size_t i = parts->tree.count; i < parts->all.count; i++) try_part(&search, i);
}
