// How a material's maps lie on a geometry. A map goes by the vertices' own uvs, unless the geometry
// has an attribute for it. Those are named as shaders/mesh.vert takes them.
#pragma once

#include "scene/geometry/geometry.h"
#include "scene/material/map_kind.h"

extern const char *const MAP_UV_NAMES[MAP_COUNT];
extern const char *const MAP_TANGENT_NAME;

// Each is NULL if it has none. A tangent is four numbers, as in glTF.
const vec2s *geometry_map_uvs(const Geometry *geometry, MapKind map);
const float *geometry_tangents(const Geometry *geometry);
