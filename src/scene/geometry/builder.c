// A geometry is one block of memory: the struct, its named attributes with their numbers, its
// vertices, and its indices.
#include "scene/geometry/builder.h"

#include <string.h>

#include "base/hash.h"
#include "base/memory.h"

Geometry *geometry_create(Form form, GeometryRoom room, size_t memory, Error *error) {
  double indices = 3 * room.triangles + 2 * (room.edges + room.lines) + room.points;
  double size = sizeof(Geometry) + room.vertices * sizeof(Vertex) + indices * sizeof(uint32_t) +
                room.attributes * sizeof(NamedAttribute) + room.attribute_numbers * sizeof(float);
  // OpenGL counts what it draws in signed 32-bit numbers.
  if (room.vertices > INT32_MAX || indices > INT32_MAX) {
    error_set(error, FAULT_SCENE, "a mesh may have at most %d vertices or indices", INT32_MAX);
    return NULL;
  }
  if (size > (double)memory) {
    error_set(error, FAULT_SCENE,
              "out of memory: a mesh of %.0f vertices needs %.1f MiB, and %.1f MiB are left (see "
              "--memory)",
              room.vertices, size / MEBIBYTE, (double)memory / MEBIBYTE);
    return NULL;
  }
  Geometry *geometry = memory_require(NULL, (size_t)size, error);
  if (!geometry) return NULL;
  *geometry = (Geometry){.references = 1, .size = (size_t)size, .form = form};
  geometry->attributes = (NamedAttribute *)(geometry + 1);
  float *numbers = (float *)(geometry->attributes + (size_t)room.attributes);
  geometry->vertices = (Vertex *)(numbers + (size_t)room.attribute_numbers);
  geometry->triangles.items = (uint32_t *)(geometry->vertices + (size_t)room.vertices);
  geometry->edges.items = geometry->triangles.items + 3 * (size_t)room.triangles;
  geometry->lines.items = geometry->edges.items + 2 * (size_t)room.edges;
  geometry->points.items = geometry->lines.items + 2 * (size_t)room.lines;
  return geometry;
}

void geometry_add_attributes(Geometry *geometry, const NamedAttribute *attributes, size_t count) {
  float *numbers = (float *)(geometry->attributes + count);
  for (size_t i = 0; i < count; i++) {
    size_t size = attributes[i].width * geometry->vertex_count;
    geometry->attributes[i] = attributes[i];
    geometry->attributes[i].values = memcpy(numbers, attributes[i].values, size * sizeof(float));
    numbers += size;
  }
  geometry->attribute_count = count;
}

static uint64_t hash_content(const Geometry *geometry) {
  uint64_t hash = hash_bytes(geometry->form, geometry->cells, sizeof geometry->cells);
  hash = hash_bytes(hash + geometry->linear_colors, geometry->vertices,
                    geometry->vertex_count * sizeof(Vertex));
  for (size_t i = 0; i < geometry->attribute_count; i++) {
    const NamedAttribute *each = &geometry->attributes[i];
    hash = hash_bytes(hash_text(hash, each->name), each->values,
                      each->width * geometry->vertex_count * sizeof(float));
  }
  const Indices lists[] = {geometry->triangles, geometry->edges, geometry->lines, geometry->points};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    hash = hash_bytes(hash, lists[i].items, lists[i].count * sizeof(uint32_t));
  return hash;
}

Geometry *geometry_finish(Geometry *geometry) {
  const Vertex *vertices = geometry->vertices;
  geometry->bounds = BOX_EMPTY;
  for (size_t i = 0; i < geometry->vertex_count; i++) {
    geometry->bounds = box_include(geometry->bounds, vertices[i].position);
    geometry->see_through |= vertices[i].color.a < 1;
  }
  vec3s center = box_center(geometry->bounds);
  for (size_t i = 0; i < geometry->vertex_count; i++) {
    float reach = vector_length(glms_vec3_sub(vertices[i].position, center));
    geometry->radius = glm_max(geometry->radius, reach);
  }
  geometry->convex |=
      geometry->form == FORM_CUBE || glms_vec3_min(box_half_size(geometry->bounds)) == 0;
  geometry->hash = hash_content(geometry);
  return geometry;
}
