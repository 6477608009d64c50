// Flat, blended triangles to draw over a scene. The HUD fills the list and the renderer draws it.
#pragma once

#include <stdint.h>

#include "base/array.h"

typedef struct {
  float x, y;      // in the picture's real pixels, from the top left
  float depth;     // 0 to 1, tested against the scene's; at 0 nothing hides it
  float u, v;      // in the atlas's texels, from its first row
  uint8_t rgba[4]; // the atlas multiplies the alpha
} DrawVertex;

typedef struct {
  ARRAY(DrawVertex) vertices; // three a triangle, in painting order
  const uint8_t *atlas;       // one byte of coverage a texel, filtered linearly
  int atlas_width, atlas_height;
  uint64_t atlas_version; // changes whenever the atlas does; never 0
} DrawList;
