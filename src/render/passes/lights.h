// A scene's lights and fog as shaders/light/lights.glsl reads them.
#pragma once

#include "render/programs/program_text.h"
#include "scene/data/scene.h"
#include "scene/material/sky_sun.h"

// These three have the std140 layout.
typedef struct {
  vec4s place;
  vec3s color;
  float inverse_range;
  vec4s cone;
} LightRecord;

typedef struct {
  int32_t first_map, map_count;
  float padding[2];
  vec4s squares[SUN_MAP_LIMIT];
} ShadowRecord;

typedef struct {
  mat4s map_rows[SHADOW_MAP_LIMIT];
  ShadowRecord shadows[SHADOW_LIGHT_LIMIT];
  int32_t casting[SHADOW_LIGHT_LIMIT];
  vec4s to_depth;
  vec3s fog_color;
  float depth_steps;
  vec2s fog_ramp;
  float pixel_size, padding;
  vec3s ambient;
  int32_t count;
  LightRecord each[LIGHT_LIMIT + 1]; // and the sky's sun
} LightsBlock;

// All that lights one view. render/lighting/ adds the maps.
typedef struct {
  LightsBlock block;
  Features features;                                // for what is lit
  GLuint shadow_maps, shades, penumbras, occlusion; // textures, or 0
} Lights;

// Fills in all but the maps. A scene that has no light, nor a sun in its sky, gets one that suits
// its look.
void lights_gather(Lights *lights, const Scene *scene, const View *view, SkySun sun);

// Fills the uniform buffer, and binds the maps.
void lights_bind(const Lights *lights, GLuint buffer);

// Fails if too many lights cast shadows.
bool lights_check(const Scene *scene, Error *error);
