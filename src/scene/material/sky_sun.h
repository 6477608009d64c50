// The sun in an HDR panorama, which lights the scene as a light of its own so that it casts
// shadows.
#pragma once

#include "scene/material/texture.h"

// All the light over `ceiling` in the part of the sky that sky_sun_covers.
typedef struct {
  bool exists;
  vec3s toward;  // a unit vector
  vec3s light;   // what it gives a white surface that faces it
  vec3s ceiling; // the brightest of the sky just around it
  float peak;    // of its brightest pixel
} SkySun;

// It reads every pixel. Other kinds of sky have no sun.
SkySun sky_sun_find(const Texture *sky);

// The same, a row at a time. A zeroed one is ready.
typedef struct {
  SkySun sun;
  int rows; // gone through, in all passes
  float mean;
  vec3s middle;
} SkySunSearch;

// True once `sun` is the result.
bool sky_sun_step(SkySunSearch *search, const Texture *sky);

// `way` is a unit vector.
bool sky_sun_covers(const SkySun *sun, vec3s way);
