// Draws a scene's canvases. Each is drawn as any picture is, and then copied to the texture that
// materials read, so that no draw reads what it writes.
#pragma once

#include "render/offscreen/feedback.h"
#include "render/offscreen/picture.h"

// A zeroed one is ready.
typedef struct {
  GpuCache drawn; // by the canvas's id
} Canvases;

// Fails, at its line, if this driver cannot draw one of them.
bool canvases_check(const Scene *scene, const Driver *driver, Error *error);

typedef struct {
  Feedback *feedback;
  Sheet *sheet;
  NodeRenderer *node_renderer;
  int samples;
} CanvasesContext;

// Call instances_begin_frame first. After a fault in one the rest are still drawn.
bool canvases_draw(Canvases *canvases, const CanvasesContext *context, const Scene *scene,
                   Error *error);

// Also makes it ready for another scene.
void canvases_free(Canvases *canvases, Textures *textures);
