// Draws a DrawList over the scene.
#pragma once

#include "render/gpu.h"

// A zeroed one is ready; nothing is made until there is something to draw.
typedef struct {
  GLuint program, vertex_array, vertices, atlas;
  uint64_t atlas_version;
} Overlay;

bool overlay_draw(Overlay *overlay, const DrawList *list, vec2s viewport, Error *error);
void overlay_free(Overlay *overlay);
