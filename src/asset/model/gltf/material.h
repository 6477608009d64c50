// Turns glTF's materials into the model's.
#pragma once

#include "asset/model/gltf/data.h"

// What a material asks of the vertices that it is drawn on.
typedef struct {
  size_t material; // in the model
  GltfMapping mapping;
  const GltfMapping *map_mappings[MAP_COUNT]; // NULL but for those that differ from it
  bool uses_tangents;
  bool uses_alpha;
} GltfSurface;

// Adds it to the model on its first use. -1 is the specification's default.
bool gltf_surface(Gltf *gltf, int index, GltfSurface *surface, Error *error);

// All that a MODEL_FINISH has.
bool gltf_add_finish(Gltf *gltf, Error *error);
