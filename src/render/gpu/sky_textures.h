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
  SkyFilter *filter; // until all is done
  int faces, rows;   // of those two, uploaded so far
} SkyTextures;

// As textures_upload_step.
bool sky_textures_step(Textures *textures, const Texture *sky, bool *finished, Error *error);

// NULL unless those steps have finished.
const SkyTextures *sky_textures_get(const Textures *textures, const Texture *sky);
