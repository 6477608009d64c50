#include "scene/geometry/maps.h"

const char *const MAP_UV_NAMES[MAP_COUNT] = {"a_emissive_uv", "a_normal_uv",
                                             "a_metallic_roughness_uv", "a_occlusion_uv"};
const char *const MAP_TANGENT_NAME = "a_tangent";

static const float *values_of(const Geometry *geometry, const char *name, size_t width) {
  const NamedAttribute *attribute = geometry_attribute(geometry, name);
  return attribute && attribute->width == width ? attribute->values : NULL;
}

const vec2s *geometry_map_uvs(const Geometry *geometry, MapKind map) {
  return (const vec2s *)values_of(geometry, MAP_UV_NAMES[map], 2);
}

const float *geometry_tangents(const Geometry *geometry) {
  return values_of(geometry, MAP_TANGENT_NAME, 4);
}
