// A scene's lights as lights.glsl reads them.
#pragma once

#include "render/programs/program_text.h"
#include "scene/data/scene.h"

// These two have the std140 layout.
typedef struct {
  vec4s place;
  vec3s color;
  float inverse_range;
  int32_t first_map, map_count;
  int32_t casts_shadows, padding;
} LightRecord;

typedef struct {
  mat4s to_map[SHADOW_MAP_LIMIT];
  vec3s ambient;
  int32_t count;
  LightRecord each[LIGHT_LIMIT];
} LightsBlock;

// Fills in all but the shadow maps. A scene that has no light gets one that follows the view.
void lights_gather(LightsBlock *block, const Scene *scene, const View *view);

// Fails if too many lights cast shadows.
bool lights_check(const Scene *scene, Error *error);
