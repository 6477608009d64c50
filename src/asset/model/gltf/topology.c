#include "asset/model/gltf/topology.h"

#include <string.h>

static size_t corners_of(int mode) {
  if (mode == GLTF_POINTS) return 1;
  return mode < GLTF_TRIANGLES ? 2 : 3;
}

static size_t count_shapes(int mode, size_t count) {
  size_t corners = corners_of(mode);
  if (count < corners) return 0;
  if (mode == GLTF_LINES || mode == GLTF_TRIANGLES) return count / corners;
  return mode == GLTF_LINE_LOOP ? count : count - corners + 1;
}

// Where in the file's list that corner of that shape is.
static size_t place_of(int mode, size_t shape, size_t corner, size_t count) {
  switch (mode) {
  case GLTF_LINES:
  case GLTF_TRIANGLES: return shape * corners_of(mode) + corner;
  case GLTF_TRIANGLE_STRIP: return shape + (shape % 2 && corner ? 3 - corner : corner);
  case GLTF_TRIANGLE_FAN: return corner ? shape + corner : 0;
  default: return (shape + corner) % count;
  }
}

bool gltf_join(Import *import, int mode, VertexLists *lists, size_t *strays, Error *error) {
  static const MeshMode MODES[] = {MESH_POINTS, MESH_LINES, MESH_TRIANGLES};
  uint32_t *given = lists->indices, *joined = NULL;
  size_t count = given ? lists->index_count : lists->vertex_count;
  size_t corners = corners_of(mode), shapes = count_shapes(mode, count), used = 0;
  if (!import_has_room(import, shapes, corners * sizeof *joined, error) ||
      !import_allocate_list(import, &joined, shapes * corners, error))
    return false;
  for (size_t shape = 0; shape < shapes; shape++) {
    uint32_t *out = &joined[used];
    bool is_stray = false;
    for (size_t corner = 0; corner < corners; corner++) {
      size_t place = place_of(mode, shape, corner, count);
      out[corner] = given ? given[place] : (uint32_t)place;
      is_stray |= out[corner] >= lists->vertex_count;
    }
    // A repeated index only stitches two strips together, and must not show in the wireframe.
    bool is_stitch = corners == 3 && (out[0] == out[1] || out[1] == out[2] || out[2] == out[0]);
    *strays += is_stray;
    if (!is_stray && !is_stitch) used += corners;
  }
  memory_free(given);
  lists->mode = MODES[corners - 1];
  lists->indices = joined;
  lists->index_count = used;
  return true;
}

// Replaces the list at `address`, unless that is NULL, with the items that `order` names.
static bool reorder(Import *import, void *address, size_t item_size, const uint32_t *order,
                    size_t count, Error *error) {
  char *given = NULL;
  memcpy(&given, address, sizeof given);
  if (!given) return true;
  char *items = import_allocate(import, count, item_size, error);
  if (!items) return false;
  for (size_t i = 0; i < count; i++)
    memcpy(items + i * item_size, given + order[i] * item_size, item_size);
  memory_free(given);
  memcpy(address, &items, sizeof items);
  return true;
}

static bool reorder_all(Import *import, VertexLists *lists, const uint32_t *order, size_t count,
                        Error *error) {
  lists->vertex_count = count;
  bool done = import_has_room(import, count, sizeof(Vertex), error);
  for (MapKind map = 0; map < MAP_COUNT && done; map++)
    done = reorder(import, &lists->map_uvs[map], sizeof(vec2s), order, count, error);
  return done && reorder(import, &lists->positions, sizeof(vec3s), order, count, error) &&
         reorder(import, &lists->normals, sizeof(vec3s), order, count, error) &&
         reorder(import, &lists->uvs, sizeof(vec2s), order, count, error) &&
         reorder(import, &lists->tangents, sizeof(float[4]), order, count, error) &&
         reorder(import, &lists->colors, sizeof(Color), order, count, error);
}

bool gltf_gather(Import *import, bool separate, VertexLists *lists, Error *error) {
  if (separate) {
    if (!reorder_all(import, lists, lists->indices, lists->index_count, error)) return false;
    for (size_t i = 0; i < lists->index_count; i++) lists->indices[i] = (uint32_t)i;
    return true;
  }
  size_t before = lists->vertex_count, count = 0;
  uint32_t *order = import_allocate(import, before, 2 * sizeof *order, error);
  if (!order) return false;
  uint32_t *new_index = order + before;
  for (size_t i = 0; i < lists->index_count; i++) new_index[lists->indices[i]] = 1;
  for (size_t i = 0; i < before; i++) {
    if (!new_index[i]) continue;
    new_index[i] = (uint32_t)count;
    order[count++] = (uint32_t)i;
  }
  for (size_t i = 0; i < lists->index_count; i++) lists->indices[i] = new_index[lists->indices[i]];
  bool done = count == before || reorder_all(import, lists, order, count, error);
  memory_free(order);
  return done;
}
