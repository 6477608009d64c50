// Draws the shadow maps of directional lights. A light gets one map around the whole scene, and in
// a large scene finer ones around what the camera looks at.
#pragma once

#include "render/lights.h"
#include "render/pass_surfaces.h"

typedef struct {
  GLuint framebuffer, maps;
  int map_count;
} Shadows;

// Completes `lights` with the maps, and binds them. Costs nothing if no light casts shadows.
bool shadows_draw(Shadows *shadows, Surfaces *surfaces, Scene *scene, LightsBlock *lights,
                  Error *error);
void shadows_free(Shadows *shadows);
