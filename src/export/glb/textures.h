// A glTF material has one picture for its colour, read in one way. What else Mooncube does with
// pictures is baked into a new one.
#pragma once

#include "export/glb/writer.h"

// An atlas, laid out again with a margin round each cell, so that filtering cannot reach the next
// cell. A zeroed one is a picture that is no atlas.
typedef struct {
  int counts[2]; // of cells, along u and v
  int sides[2];  // of a cell, in pixels, without its margins
} CellLayout;

CellLayout cell_layout_for(const Geometry *geometry, const Material *material);

// Where in the new picture the geometry's vertex lies, from its place in the old one.
vec2s cell_layout_uv(const CellLayout *layout, const Geometry *geometry, size_t vertex, vec2s uv);

typedef struct {
  const Texture *first, *second; // either may be NULL, which is white
  float mix;
  CellLayout layout;
} Layers;

// GLB_NONE if there is neither.
long glb_texture(GlbWriter *writer, Layers layers);
