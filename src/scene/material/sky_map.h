// A sky as surfaces of each roughness reflect it.
#pragma once

#include "math/matrix.h"
#include "scene/material/sky_sun.h"

// Level n is for a roughness of (n / 5)², and half as wide as the one before.
enum { SKY_LEVELS = 6, SKY_SIDE = 256, SKY_DIFFUSE_TERMS = 9 };

// Linear light. The faces and their rows are in the order of an OpenGL cube map.
typedef struct {
  int side;
  vec3s *texels;
} SkyCube;

// What a white, matt surface gives, as spherical harmonics of its normal, which cost a software
// rasteriser far less than a map. These are the factors of 1, x, y, z, xy, yz, zx, 3z² - 1 and x² -
// y².
typedef struct {
  vec4s terms[SKY_DIFFUSE_TERMS];
} SkyDiffuse;

typedef struct {
  SkyCube reflected[SKY_LEVELS];
  SkyDiffuse diffuse;
  SkySun sun; // which is left out of those
} SkyMap;

// A SkyMap in the making, which takes some tenths of a second in steps of about a millisecond.
typedef struct SkyFilter SkyFilter;

SkyFilter *sky_filter_create(Error *error);
void sky_filter_destroy(SkyFilter *filter); // NULL is fine

// `sky` is a cube map, or a panorama whose middle lies toward -z, and has the same content at each
// step. Gives NULL until the map, which is the filter's own, is finished.
const SkyMap *sky_filter_step(SkyFilter *filter, const Texture *sky);
