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

// Vertices that show a picture of the scene's in place of the atlas. Their u and v go from 0 to 1.
typedef struct {
  size_t first, end;
  uint64_t texture; // by its hash, since the list may outlive the scene
  bool is_canvas, is_blocky, has_mipmaps;
} DrawPicture;

typedef struct {
  ARRAY(DrawVertex) vertices;  // three a triangle, in painting order
  ARRAY(DrawPicture) pictures; // in that order too
  const uint8_t *atlas;        // one byte of coverage a texel, filtered linearly
  int atlas_width, atlas_height;
  uint64_t atlas_version; // changes whenever the atlas does; never 0
} DrawList;
