// Tells, without drawing it, whether a material can be brighter than white.
#pragma once

#include "scene/material/material.h"

// Tone mapping brings reflected light to white only at about this much.
enum { REFLECTED_WHITE = 2 };
// The most that a pixel gives to the glow, however bright it is.
enum { MOST_GLOW = 16 };

// The most light that falls anywhere in a scene, times its exposure.
typedef struct {
  float lights;           // all together
  float sky, sky_diffuse; // in a mirror, and on a white, matt surface
  float exposure;
} LightBounds;

bool material_emits_glow(const Material *material, const LightBounds *bounds);
bool material_reflects_glow(const Material *material, const LightBounds *bounds);
