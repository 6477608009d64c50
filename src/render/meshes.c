#include "render/meshes.h"

static void destroy(void *entry) {
  GpuMesh *mesh = entry;
  texel_buffer_free(&mesh->vertices);
  for (int part = 0; part < PART_COUNT; part++) texel_buffer_free(&mesh->indices[part]);
}

void meshes_init(GpuCache *meshes) { meshes->destroy = destroy; }

static Indices indices_of(const Geometry *geometry, Part part) {
  return (Indices[]){geometry->triangles, geometry->edges, geometry->lines, geometry->points}[part];
}

size_t part_size(const Geometry *geometry, Part part) {
  size_t count = indices_of(geometry, part).count;
  return part == PART_EDGES && count == 0 ? 2 * geometry->triangles.count : count;
}

// Null if memory runs out.
static uint32_t *sides_of(Indices triangles) {
  uint32_t *sides = memory_resize(NULL, NULL, 2 * triangles.count * sizeof *sides);
  for (size_t i = 0; sides && i < triangles.count; i++) {
    sides[2 * i] = triangles.items[i];
    sides[2 * i + 1] = triangles.items[i % 3 == 2 ? i - 2 : i + 1];
  }
  return sides;
}

const GpuMesh *meshes_get(GpuCache *meshes, const Geometry *geometry, Part part) {
  GpuMesh *mesh = gpu_cache_entry(meshes, geometry->hash, sizeof *mesh);
  if (!mesh || mesh->indices[part].buffer) return mesh;
  if (!mesh->vertices.buffer)
    texel_buffer_fill(&mesh->vertices, GL_RGBA32F, geometry->vertices,
                      geometry->vertex_count * sizeof(Vertex));
  Indices given = indices_of(geometry, part);
  uint32_t *indices = given.count ? given.items : sides_of(geometry->triangles);
  if (!indices) return NULL;
  texel_buffer_fill(&mesh->indices[part], GL_RG32UI, indices,
                    part_size(geometry, part) * sizeof *indices);
  if (!given.count) memory_free(indices);
  return mesh;
}

void mesh_feed(const GpuMesh *mesh, Attribute attribute, GLuint location) {
  static const struct {
    GLint size;
    size_t offset;
  } FIELDS[] = {
      [ATTRIBUTE_POSITION] = {3, offsetof(Vertex, position)},
      [ATTRIBUTE_NORMAL] = {3, offsetof(Vertex, normal)},
      [ATTRIBUTE_COLOR] = {4, offsetof(Vertex, color)},
      [ATTRIBUTE_UV] = {2, offsetof(Vertex, uv)},
  };
  _Static_assert(sizeof(Vertex) == 48, "line.vert reads a vertex as three texels");
  glBindBuffer(GL_ARRAY_BUFFER, mesh->vertices.buffer);
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, FIELDS[attribute].size, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                        gl_offset(FIELDS[attribute].offset));
}
