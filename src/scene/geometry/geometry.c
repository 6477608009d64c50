#include "scene/geometry/geometry.h"

#include <string.h>

#include "base/memory.h"

Geometry *geometry_retain(Geometry *geometry) {
  atomic_fetch_add(&geometry->references, 1);
  return geometry;
}

void geometry_release(Geometry *geometry) {
  if (!geometry || atomic_fetch_sub(&geometry->references, 1) > 1) return;
  geometry_release(geometry->coarser);
  memory_free(geometry);
}

const NamedAttribute *geometry_attribute(const Geometry *geometry, const char *name) {
  for (size_t i = 0; i < geometry->attribute_count; i++)
    if (!strcmp(geometry->attributes[i].name, name)) return &geometry->attributes[i];
  return NULL;
}
