#include "asset/model/obj/pieces.h"

#include "asset/model/obj/polygon.h"
#include "asset/model/obj/smooth.h"
#include "base/hash.h"

// What a run draws, corner by corner.
typedef struct {
  const ObjCorner *corners;
  const vec3s *normals; // may be NULL
  size_t count;
} Corners;

static size_t corners_drawn(const ObjContent *content, const ObjRun *run) {
  size_t total = 0;
  for (int i = run->first_element; i != OBJ_NONE; i = content->elements.items[i].next) {
    size_t count = (size_t)content->elements.items[i].corner_count;
    if (run->mode == MESH_TRIANGLES) total += 3 * (count - 2);
    if (run->mode == MESH_LINES) total += 2 * (count - 1);
    if (run->mode == MESH_POINTS) total += count;
  }
  return total;
}

// Numbers the distinct corners in the order in which they first come.
static bool number_corners(Import *import, Corners given, uint32_t *indices, size_t *vertex_count,
                           Error *error) {
  Map seen = {0};
  bool done = true;
  for (size_t i = 0; done && i < given.count; i++) {
    uint64_t key = (uint64_t)given.corners[i].position << 32 | (uint32_t)given.corners[i].uv;
    key = hash_bytes(0, &key, sizeof key);
    if (given.normals) key = hash_bytes(key, &given.normals[i], sizeof(vec3s));
    const uint32_t *earlier = map_get(&seen, key);
    indices[i] = earlier ? *earlier : (uint32_t)(*vertex_count)++;
    if (!earlier && !map_put(&import->scratch, &seen, key, &indices[i]))
      done = import_out_of_memory(error);
    done = done && import_continue(import, 1, error);
  }
  map_free(&seen);
  return done;
}

static void fill_vertices(const ObjContent *content, const ObjLook *look, Corners given,
                          VertexLists *lists) {
  for (size_t i = 0; i < given.count; i++) {
    ObjCorner corner = given.corners[i];
    uint32_t at = lists->indices[i];
    vec2s uv = corner.uv == OBJ_NONE ? glms_vec2_zero() : content->uvs.items[corner.uv];
    bool has_color = (size_t)corner.position < content->colors.count;
    lists->positions[at] = content->positions.items[corner.position];
    lists->uvs[at] = obj_map_uv(look->mapping, uv);
    if (lists->normals) lists->normals[at] = given.normals[i];
    if (lists->map_uvs[MAP_EMISSIVE])
      lists->map_uvs[MAP_EMISSIVE][at] = obj_map_uv(look->emissive_mapping, uv);
    if (lists->colors)
      lists->colors[at] = has_color ? content->colors.items[corner.position] : COLOR_WHITE;
  }
}

static bool allocate_vertices(Import *import, const ObjContent *content, const ObjLook *look,
                              Corners given, VertexLists *lists, Error *error) {
  size_t count = lists->vertex_count;
  return import_has_room(import, count, sizeof(Vertex), error) &&
         import_allocate_list(import, &lists->positions, count, error) &&
         import_allocate_list(import, &lists->uvs, count, error) &&
         (!given.normals || import_allocate_list(import, &lists->normals, count, error)) &&
         (!content->colors.count || import_allocate_list(import, &lists->colors, count, error)) &&
         (!look->has_emissive_mapping ||
          import_allocate_list(import, &lists->map_uvs[MAP_EMISSIVE], count, error));
}

static bool build_piece(Import *import, const ObjContent *content, const ObjRun *run, Corners given,
                        Piece *piece, Error *error) {
  const ObjLook *look = &run->material->look;
  VertexLists lists = {.mode = run->mode, .index_count = given.count};
  if (import_allocate_list(import, &lists.indices, given.count, error) &&
      number_corners(import, given, lists.indices, &lists.vertex_count, error) &&
      allocate_vertices(import, content, look, given, &lists, error)) {
    fill_vertices(content, look, given, &lists);
    *piece = (Piece){import_geometry(import, &lists, error), look->material};
  }
  vertex_lists_free(&lists);
  return piece->geometry;
}

static bool build_lines_or_points(Import *import, const ObjContent *content, const ObjRun *run,
                                  Piece *piece, Error *error) {
  ObjCorner *corners = import_allocate(import, corners_drawn(content, run), sizeof *corners, error);
  if (!corners) return false;
  size_t count = 0;
  for (int i = run->first_element; i != OBJ_NONE; i = content->elements.items[i].next) {
    const ObjElement *element = &content->elements.items[i];
    const ObjCorner *given = &content->corners.items[element->first_corner];
    for (int j = 0; j < element->corner_count; j++) {
      if (run->mode == MESH_LINES && j > 1) corners[count++] = given[j - 1];
      corners[count++] = given[j];
    }
  }
  bool done = build_piece(import, content, run, (Corners){corners, NULL, count}, piece, error);
  memory_free(corners);
  return done;
}

// All the object's polygons together, so that smoothing goes on from one material to the next.
static bool triangulate(Import *import, const ObjContent *content, const ObjObject *object,
                        ObjTriangles *triangles, Error *error) {
  size_t total = 0;
  for (const ObjRun *run = object->first_run; run; run = run->next)
    if (run->mode == MESH_TRIANGLES) total += corners_drawn(content, run);
  if (!import_allocate_list(import, &triangles->corners, total, error) ||
      !import_allocate_list(import, &triangles->smoothing, total / 3, error))
    return false;
  for (const ObjRun *run = object->first_run; run; run = run->next) {
    if (run->mode != MESH_TRIANGLES) continue;
    for (int i = run->first_element; i != OBJ_NONE; i = content->elements.items[i].next) {
      const ObjElement *element = &content->elements.items[i];
      if (!obj_triangulate(import, content->positions.items,
                           &content->corners.items[element->first_corner], element->corner_count,
                           &triangles->corners[3 * triangles->count], error))
        return false;
      for (int j = 2; j < element->corner_count; j++)
        triangles->smoothing[triangles->count++] = element->smoothing;
    }
  }
  return true;
}

// `faces` has the triangles of all the runs, one after another.
static bool build_pieces(Import *import, const ObjContent *content, const ObjObject *object,
                         Corners faces, Piece *piece, Error *error) {
  for (const ObjRun *run = object->first_run; run; run = run->next, piece++) {
    if (run->mode != MESH_TRIANGLES) {
      if (!build_lines_or_points(import, content, run, piece, error)) return false;
      continue;
    }
    faces.count = corners_drawn(content, run);
    if (!build_piece(import, content, run, faces, piece, error)) return false;
    faces.corners += faces.count;
    faces.normals += faces.count;
  }
  return true;
}

bool obj_add_object(Import *import, const ObjContent *content, const ObjObject *object,
                    Error *error) {
  size_t count = 0;
  for (const ObjRun *run = object->first_run; run; run = run->next) count++;
  ObjTriangles triangles = {0};
  vec3s *normals = NULL;
  Piece *pieces = NULL;
  bool done = import_allocate_list(import, &pieces, count, error) &&
              triangulate(import, content, object, &triangles, error) &&
              import_allocate_list(import, &normals, 3 * triangles.count, error) &&
              obj_find_normals(import, content, &triangles, normals, error) &&
              build_pieces(import, content, object, (Corners){triangles.corners, normals, 0},
                           pieces, error) &&
              import_add_part(
                  import, &(NewPart){object->name, -1, glms_mat4_identity(), pieces, count}, error);
  memory_free(triangles.corners);
  memory_free(triangles.smoothing);
  memory_free(normals);
  memory_free(pieces);
  return done;
}
