#include "render/gpu/meshes.h"

#include "scene/geometry/tangents.h"

typedef struct {
  Cached cached;
  GLuint vertices, indices[TOPOLOGY_COUNT];
  GLuint tangents, named[NAMED_ATTRIBUTE_LIMIT][2]; // those as floats, and as whole numbers
  DataTexture line_vertices, line_ends[TOPOLOGY_COUNT];
} GpuMesh;

static void clear(void *entry) {
  GpuMesh *mesh = entry;
  glDeleteBuffers(1, &mesh->vertices);
  glDeleteBuffers(TOPOLOGY_COUNT, mesh->indices);
  glDeleteBuffers(1, &mesh->tangents);
  glDeleteBuffers(2 * NAMED_ATTRIBUTE_LIMIT, &mesh->named[0][0]);
  data_texture_free(&mesh->line_vertices);
  for (int topology = 0; topology < TOPOLOGY_COUNT; topology++)
    data_texture_free(&mesh->line_ends[topology]);
}

static Indices indices_of(const Geometry *geometry, Topology topology) {
  return (Indices[]){geometry->triangles, geometry->edges, geometry->lines,
                     geometry->points}[topology];
}

size_t topology_size(const Geometry *geometry, Topology topology) {
  size_t count = indices_of(geometry, topology).count;
  return topology == TOPOLOGY_EDGES && count == 0 ? 2 * geometry->triangles.count : count;
}

// A copy of the part's indices, which `size` rounds up to whole texels. NULL if memory runs out.
static uint32_t *copy_indices(const Geometry *geometry, Topology topology, size_t *size,
                              Error *error) {
  size_t count = topology_size(geometry, topology);
  *size = (count + 3) / 4 * TEXEL_SIZE;
  uint32_t *copy = memory_require(NULL, *size, error);
  Indices given = indices_of(geometry, topology);
  for (size_t i = 0; copy && i < count; i++) {
    size_t side = i / 2, corner = side - side % 3 + (side + i % 2) % 3;
    copy[i] = given.count ? given.items[i] : geometry->triangles.items[corner];
  }
  return copy;
}

static void upload_buffer(GLuint *buffer, GLenum use, const void *data, size_t size) {
  glGenBuffers(1, buffer);
  glBindBuffer(use, *buffer);
  glBufferData(use, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

bool mesh_bind_buffers(GpuCache *meshes, const Geometry *geometry, Topology topology,
                       Error *error) {
  GpuMesh *mesh = gpu_cache_entry(meshes, geometry->hash, sizeof *mesh, clear);
  if (!mesh) return budget_exceeded(NULL, error);
  size_t size = geometry->vertex_count * sizeof(Vertex);
  if (!mesh->vertices) upload_buffer(&mesh->vertices, GL_ARRAY_BUFFER, geometry->vertices, size);
  if (!mesh->indices[topology]) {
    uint32_t *indices = copy_indices(geometry, topology, &size, error);
    if (!indices) return false;
    upload_buffer(&mesh->indices[topology], GL_ELEMENT_ARRAY_BUFFER, indices, size);
    memory_free(indices);
  }
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices[topology]);
  return true;
}

bool mesh_bind_lines(GpuCache *meshes, const Driver *driver, const Geometry *geometry,
                     Topology topology, Error *error) {
  _Static_assert(sizeof(Vertex) == 3 * TEXEL_SIZE, "line.vert reads a vertex as three texels");
  GpuMesh *mesh = gpu_cache_entry(meshes, geometry->hash, sizeof *mesh, clear);
  if (!mesh) return budget_exceeded(NULL, error);
  size_t size = geometry->vertex_count * sizeof(Vertex);
  if (!mesh->line_vertices.id) {
    if (!data_texture_reserve(&mesh->line_vertices, driver, size, error)) return false;
    data_texture_write(&mesh->line_vertices, 0, geometry->vertices, size);
  }
  DataTexture *ends = &mesh->line_ends[topology];
  if (!ends->id) {
    uint32_t *indices = copy_indices(geometry, topology, &size, error);
    if (indices && data_texture_reserve(ends, driver, size, error))
      data_texture_write(ends, 0, indices, size);
    memory_free(indices);
  }
  data_texture_bind(&mesh->line_vertices, UNIT_VERTICES);
  data_texture_bind(ends, UNIT_ENDS);
  return ends->id;
}

static bool upload_tangents(GpuMesh *mesh, const Geometry *geometry, Error *error) {
  size_t size = geometry->vertex_count * sizeof(TangentFrame);
  TangentFrame *frames = memory_require(NULL, size, error);
  if (!frames) return false;
  tangents_compute(geometry, frames);
  upload_buffer(&mesh->tangents, GL_ARRAY_BUFFER, frames, size);
  memory_free(frames);
  return true;
}

bool mesh_feed(GpuCache *meshes, const Geometry *geometry, Attribute attribute, GLuint location,
               Error *error) {
  static const struct {
    GLint size;
    GLsizei stride;
    size_t offset;
  } FIELDS[] = {
      [ATTRIBUTE_POSITION] = {3, sizeof(Vertex), offsetof(Vertex, position)},
      [ATTRIBUTE_NORMAL] = {3, sizeof(Vertex), offsetof(Vertex, normal)},
      [ATTRIBUTE_COLOR] = {4, sizeof(Vertex), offsetof(Vertex, color)},
      [ATTRIBUTE_UV] = {2, sizeof(Vertex), offsetof(Vertex, uv)},
      [ATTRIBUTE_TANGENT] = {4, sizeof(TangentFrame), offsetof(TangentFrame, tangent)},
      [ATTRIBUTE_BITANGENT] = {3, sizeof(TangentFrame), offsetof(TangentFrame, bitangent)},
      [ATTRIBUTE_U_GRADIENT] = {3, sizeof(TangentFrame), offsetof(TangentFrame, u_gradient)},
      [ATTRIBUTE_V_GRADIENT] = {3, sizeof(TangentFrame), offsetof(TangentFrame, v_gradient)},
  };
  GpuMesh *mesh = map_get(&meshes->entries, geometry->hash);
  bool is_computed = attribute >= ATTRIBUTE_TANGENT;
  if (is_computed && !mesh->tangents && !upload_tangents(mesh, geometry, error)) return false;
  glBindBuffer(GL_ARRAY_BUFFER, is_computed ? mesh->tangents : mesh->vertices);
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, FIELDS[attribute].size, GL_FLOAT, GL_FALSE,
                        FIELDS[attribute].stride, gl_offset(FIELDS[attribute].offset));
  return true;
}

static bool upload_whole_numbers(GLuint *buffer, const float *values, size_t count, Error *error) {
  int32_t *numbers = memory_require(NULL, count * sizeof *numbers, error);
  if (!numbers) return false;
  for (size_t i = 0; i < count; i++)
    numbers[i] = (int32_t)fmax(INT32_MIN, fmin(values[i], INT32_MAX));
  upload_buffer(buffer, GL_ARRAY_BUFFER, numbers, count * sizeof *numbers);
  memory_free(numbers);
  return true;
}

bool mesh_feed_named(GpuCache *meshes, const Geometry *geometry, const NamedAttribute *attribute,
                     GLenum type, GLuint location, Error *error) {
  GpuMesh *mesh = map_get(&meshes->entries, geometry->hash);
  GLuint *buffer = &mesh->named[attribute - geometry->attributes][type != GL_FLOAT];
  size_t count = attribute->width * geometry->vertex_count;
  if (!*buffer && type == GL_FLOAT)
    upload_buffer(buffer, GL_ARRAY_BUFFER, attribute->values, count * sizeof(float));
  if (!*buffer && !upload_whole_numbers(buffer, attribute->values, count, error)) return false;
  glBindBuffer(GL_ARRAY_BUFFER, *buffer);
  glEnableVertexAttribArray(location);
  if (type == GL_FLOAT)
    glVertexAttribPointer(location, (GLint)attribute->width, type, GL_FALSE, 0, NULL);
  else
    glVertexAttribIPointer(location, (GLint)attribute->width, type, 0, NULL);
  return true;
}
