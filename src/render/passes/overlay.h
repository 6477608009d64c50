// Draws a DrawList over the scene.
#pragma once

#include "base/draw_list.h"
#include "render/passes/node_renderer.h"

// A zeroed one is ready; nothing is made until there is something to draw.
typedef struct {
  GLuint vertex_array, vertices, atlas;
  uint64_t atlas_version;
  const DrawList *list; // borrowed, from overlay_upload until the frame is drawn
} Overlay;

// Sends the list to the GPU, for overlay_draw.
void overlay_upload(Overlay *overlay, const DrawList *list);
// Draws its first `count` vertices, within `slice` unless that is NULL.
bool overlay_draw(const Overlay *overlay, NodeRenderer *node_renderer, const Target *target,
                  size_t count, const DepthSlice *slice, Error *error);
void overlay_free(Overlay *overlay);
