// Fog, which takes the place of what is far from the eye. shaders/light/fog.glsl draws it.
#pragma once

#include "math/color.h"

#define FOG_HAZE ((Color){0.84F, 0.86F, 0.88F, 1})

// A zeroed one is no fog.
typedef struct {
  bool is_on;
  bool has_color; // see scene_fog_color
  Color color;
  float near, far;
} Fog;

// How much of what lies that far off it hides, from 0 to 1.
static inline float fog_share(const Fog *fog, float distance) {
  if (!fog->is_on || distance <= fog->near) return 0;
  return distance >= fog->far ? 1 : (distance - fog->near) / (fog->far - fog->near);
}
