// A sky's picture on the GPU, filtered once for as long as its content stays the same.
#pragma once

#include "render/gpu/textures.h"
#include "scene/material/sky_map.h"

typedef struct {
  Cached cached;
  GLuint reflected; // the cube map of a SkyMap
  GLuint panorama;  // in full, if it has radiance; else 0
  float brightest;  // of what is reflected
  float brightest_diffuse;
  SkyDiffuse diffuse;
  SkySun sun;
} SkyTextures;

// Makes them if they are not in the cache, which takes a while.
const SkyTextures *sky_textures_get(Textures *textures, const Texture *sky, Error *error);
