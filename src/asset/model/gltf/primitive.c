#include "asset/model/gltf/primitive.h"

#include <string.h>

#include "asset/model/gltf/accessor.h"
#include "asset/model/gltf/draco.h"
#include "asset/model/gltf/material.h"
#include "asset/model/gltf/topology.h"

enum {
  INFLUENCES = 4,           // the joints in one attribute
  DRACO_BEST_RATIO = 16384, // triangles to a byte; well above what even a flat grid comes to
};

typedef struct {
  Gltf *gltf;
  int mesh;
  const GltfPrimitive *primitive;
  const GltfPose *pose;
  DracoMesh *draco; // may be NULL
  VertexLists lists;
} Builder;

static float *read_from_draco(Builder *builder, const GltfAccessor *accessor, int id, int width,
                              Error *error) {
  size_t count = builder->lists.vertex_count;
  float *numbers =
      import_allocate(builder->gltf->import, count, (size_t)width * sizeof(float), error);
  if (!numbers) return NULL;
  int components = accessor->components < width ? accessor->components : width;
  if (draco_copy_attribute(builder->draco, id, components, width, numbers)) {
    gltf_complete_floats(accessor, numbers, count, width);
    return numbers;
  }
  memory_free(numbers);
  error_set(error, FAULT_SCENE, "the Draco data of mesh %d lacks attribute %d", builder->mesh, id);
  return NULL;
}

// Sets `numbers` to `width` floats for each vertex, or to NULL if there is no such attribute.
static bool read_from(Builder *builder, const GltfAttributes *attributes, const char *name,
                      int width, float **numbers, Error *error) {
  Gltf *gltf = builder->gltf;
  int index = gltf_attribute(attributes, name), id = -1;
  *numbers = NULL;
  if (index < 0) return true;
  const GltfAccessor *accessor = gltf_accessor(gltf, index, error);
  if (!accessor) return false;
  if (builder->draco && attributes == &builder->primitive->attributes)
    id = gltf_attribute(&builder->primitive->draco_attributes, name);
  bool is_too_long = accessor->array.view < 0 && accessor->count > builder->lists.vertex_count;
  if (id < 0 && (accessor->count < builder->lists.vertex_count || is_too_long)) {
    import_notice(gltf->import, gltf->import->path, 0,
                  "the %s of mesh %d is left out, since it is for %zu vertices, and not %zu", name,
                  builder->mesh, accessor->count, builder->lists.vertex_count);
    return true;
  }
  *numbers = id < 0 ? gltf_read_floats(gltf, index, width, error)
                    : read_from_draco(builder, accessor, id, width, error);
  return *numbers;
}

// The same for the primitive's own, with its morph targets applied.
static bool read_attribute(Builder *builder, const char *name, int width, float **numbers,
                           Error *error) {
  const GltfPrimitive *primitive = builder->primitive;
  GltfNumbers weights = builder->pose->weights;
  if (!read_from(builder, &primitive->attributes, name, width, numbers, error)) return false;
  for (size_t i = 0; *numbers && i < primitive->targets.count && i < weights.count; i++) {
    float *change = NULL;
    int parts = width < 3 ? width : 3;
    if (weights.items[i] == 0) continue;
    if (!read_from(builder, &primitive->targets.items[i], name, parts, &change, error))
      return false;
    for (size_t j = 0; change && j < builder->lists.vertex_count * (size_t)parts; j++)
      (*numbers)[j / parts * width + j % parts] += weights.items[i] * change[j];
    memory_free(change);
  }
  return true;
}

static bool read_vectors(Builder *builder, const char *name, vec3s **vectors, Error *error) {
  float *numbers = NULL;
  bool done = read_attribute(builder, name, 3, &numbers, error);
  *vectors = (vec3s *)numbers;
  return done;
}

static bool read_uvs(Builder *builder, const GltfMapping *mapping, vec2s **uvs, Error *error) {
  char name[32];
  snprintf(name, sizeof name, "TEXCOORD_%d", mapping->set);
  if (mapping->set && gltf_attribute(&builder->primitive->attributes, name) < 0) {
    Import *import = builder->gltf->import;
    import_notice(import, import->path, 0, "mesh %d has no %s, so TEXCOORD_0 is used",
                  builder->mesh, name);
    snprintf(name, sizeof name, "TEXCOORD_0");
  }
  float *numbers = NULL;
  bool done = read_attribute(builder, name, 2, &numbers, error);
  *uvs = (vec2s *)numbers;
  float cosine = cosf(mapping->rotation), sine = sinf(mapping->rotation);
  for (size_t i = 0; numbers && i < builder->lists.vertex_count; i++) {
    float u = (*uvs)[i].x * mapping->scale[0], v = (*uvs)[i].y * mapping->scale[1];
    // glTF counts v from the top.
    (*uvs)[i] = (vec2s){{cosine * u + sine * v + mapping->offset[0],
                         1 - (cosine * v - sine * u + mapping->offset[1])}};
  }
  return done;
}

// Tangents count only beside the normals that they were made for.
static bool read_for_maps(Builder *builder, const GltfSurface *surface, Error *error) {
  VertexLists *lists = &builder->lists;
  for (MapKind map = 0; map < MAP_COUNT; map++)
    if (surface->map_mappings[map] &&
        !read_uvs(builder, surface->map_mappings[map], &lists->map_uvs[map], error))
      return false;
  return !surface->uses_tangents || !lists->normals ||
         read_attribute(builder, "TANGENT", 4, &lists->tangents, error);
}

static bool read_colors(Builder *builder, bool uses_alpha, Error *error) {
  float *numbers = NULL;
  bool done = read_attribute(builder, "COLOR_0", 4, &numbers, error);
  builder->lists.colors = (Color *)numbers;
  builder->lists.linear_colors = numbers != NULL;
  for (size_t i = 0; numbers && i < builder->lists.vertex_count; i++) {
    Color *color = &builder->lists.colors[i];
    *color = (Color){linear_to_srgb(unit_clamp(color->r)), linear_to_srgb(unit_clamp(color->g)),
                     linear_to_srgb(unit_clamp(color->b)), uses_alpha ? unit_clamp(color->a) : 1};
  }
  return done;
}

// Adds each joint's matrix, times its weight, to each vertex's. Their last number sums the weights.
static bool add_influences(Builder *builder, const float *joints, const float *weights, mat4s *sums,
                           Error *error) {
  const GltfPose *pose = builder->pose;
  for (size_t i = 0; i < builder->lists.vertex_count * INFLUENCES; i++) {
    if (!(weights[i] > 0)) continue;
    if (!(joints[i] >= 0 && joints[i] < (float)pose->joint_count))
      return gltf_damaged(error, "mesh %d refers to joint %g, but its skin has %zu", builder->mesh,
                          joints[i], pose->joint_count);
    const mat4s *joint = &pose->joints[(size_t)joints[i]];
    mat4s *sum = &sums[i / INFLUENCES];
    for (int j = 0; j < 4; j++)
      sum->col[j] = glms_vec4_muladds(joint->col[j], weights[i], sum->col[j]);
  }
  return true;
}

static bool sum_influences(Builder *builder, mat4s *sums, Error *error) {
  bool done = true, has_more = true;
  for (int set = 0; done && has_more; set++) {
    char joints_name[32], weights_name[32];
    snprintf(joints_name, sizeof joints_name, "JOINTS_%d", set);
    snprintf(weights_name, sizeof weights_name, "WEIGHTS_%d", set);
    float *joints = NULL, *weights = NULL;
    done = read_attribute(builder, joints_name, INFLUENCES, &joints, error) &&
           read_attribute(builder, weights_name, INFLUENCES, &weights, error);
    has_more = joints && weights;
    if (done && has_more) done = add_influences(builder, joints, weights, sums, error);
    memory_free(joints);
    memory_free(weights);
  }
  return done;
}

static bool apply_skin(Builder *builder, Error *error) {
  VertexLists *lists = &builder->lists;
  if (!builder->pose->joint_count) return true;
  mat4s *sums = import_allocate(builder->gltf->import, lists->vertex_count, sizeof *sums, error);
  bool done = sums && sum_influences(builder, sums, error);
  for (size_t i = 0; done && i < lists->vertex_count; i++) {
    if (!(sums[i].m33 > 0)) continue;
    mat4s matrix = glms_mat4_scale(sums[i], 1 / sums[i].m33);
    lists->positions[i] = matrix_point(matrix, lists->positions[i]);
    if (lists->normals) lists->normals[i] = matrix_normal(matrix, lists->normals[i]);
    if (!lists->tangents) continue;
    vec3s *tangent = (vec3s *)&lists->tangents[4 * i];
    *tangent = matrix_direction(matrix, *tangent);
  }
  memory_free(sums);
  return done;
}

static bool read_draco_shape(Builder *builder, Error *error) {
  Import *import = builder->gltf->import;
  VertexLists *lists = &builder->lists;
  GltfBytes data;
  if (!gltf_view(builder->gltf, builder->primitive->draco_view, &data, error)) return false;
  size_t claimed = draco_claimed_count(data.bytes, data.size);
  if (claimed / DRACO_BEST_RATIO > data.size)
    return gltf_damaged(error, "mesh %d claims more than its Draco data holds", builder->mesh);
  if (!import_has_room(import, claimed, sizeof(Vertex), error) ||
      !import_continue(import, claimed, error))
    return false;
  builder->draco = draco_decode(data.bytes, data.size, error);
  if (!builder->draco) return false;
  lists->vertex_count = draco_vertex_count(builder->draco);
  lists->index_count = draco_index_count(builder->draco);
  if (!import_allocate_list(import, &lists->indices, lists->index_count, error)) return false;
  draco_copy_indices(builder->draco, lists->indices);
  return true;
}

// Finds the count of vertices, and the indices.
static bool read_shape(Builder *builder, Error *error) {
  Gltf *gltf = builder->gltf;
  const GltfPrimitive *primitive = builder->primitive;
  VertexLists *lists = &builder->lists;
  int positions = gltf_attribute(&primitive->attributes, "POSITION");
  if (positions < 0) return true;
  if (primitive->draco_view >= 0) return read_draco_shape(builder, error);
  const GltfAccessor *accessor = gltf_counted_accessor(gltf, positions, sizeof(Vertex), error);
  if (!accessor) return false;
  lists->vertex_count = accessor->count;
  if (primitive->indices < 0) return true;
  accessor = gltf_counted_accessor(gltf, primitive->indices, sizeof(uint32_t), error);
  if (!accessor) return false;
  lists->index_count = accessor->count;
  lists->indices = gltf_read_indices(gltf, primitive->indices, error);
  return lists->indices;
}

static bool join(Builder *builder, Error *error) {
  Import *import = builder->gltf->import;
  int mode = builder->draco ? GLTF_TRIANGLES : builder->primitive->mode;
  if (mode < GLTF_POINTS || mode > GLTF_TRIANGLE_FAN)
    return gltf_damaged(error, "mesh %d has the unknown mode %d", builder->mesh, mode);
  size_t strays = 0;
  if (!gltf_join(import, mode, &builder->lists, &strays, error)) return false;
  if (strays && !builder->lists.index_count)
    return gltf_damaged(error, "the indices of mesh %d are out of range", builder->mesh);
  if (strays)
    import_notice(import, import->path, 0,
                  "mesh %d has indices that are out of range, so part of it is left out",
                  builder->mesh);
  return true;
}

static bool check_positions(const Builder *builder, Error *error) {
  for (size_t i = 0; i < builder->lists.vertex_count; i++) {
    vec3s position = builder->lists.positions[i];
    if (!isfinite(position.x) || !isfinite(position.y) || !isfinite(position.z))
      return gltf_damaged(error, "mesh %d has a position that is not finite", builder->mesh);
  }
  return true;
}

static bool build(Builder *builder, Piece *piece, Error *error) {
  Import *import = builder->gltf->import;
  VertexLists *lists = &builder->lists;
  if (!read_shape(builder, error) || !join(builder, error)) return false;
  if (!lists->index_count) return true;
  GltfSurface surface;
  if (!gltf_surface(builder->gltf, builder->primitive->material, &surface, error) ||
      !read_vectors(builder, "POSITION", &lists->positions, error))
    return false;
  if (!lists->positions) return gltf_damaged(error, "mesh %d has no positions", builder->mesh);
  if (!read_vectors(builder, "NORMAL", &lists->normals, error) ||
      !read_uvs(builder, &surface.mapping, &lists->uvs, error) ||
      !read_for_maps(builder, &surface, error) ||
      !read_colors(builder, surface.uses_alpha, error) || !apply_skin(builder, error))
    return false;
  // Triangles that come without normals are flat.
  if (!gltf_gather(import, lists->mode == MESH_TRIANGLES && !lists->normals, lists, error) ||
      !check_positions(builder, error))
    return false;
  *piece = (Piece){import_geometry(import, lists, error), surface.material};
  return piece->geometry;
}

bool gltf_build_primitive(Gltf *gltf, int mesh, const GltfPrimitive *primitive,
                          const GltfPose *pose, Piece *piece, Error *error) {
  Builder builder = {.gltf = gltf, .mesh = mesh, .primitive = primitive, .pose = pose};
  *piece = (Piece){0};
  bool done = build(&builder, piece, error);
  draco_destroy(builder.draco);
  vertex_lists_free(&builder.lists);
  return done;
}
