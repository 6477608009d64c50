// One view of a scene, with all the passes that it takes: the window's, or a canvas's.
#pragma once

#include "render/lighting/lighting.h"
#include "render/passes/scene_pass.h"

// What the passes draw into. A zeroed one is empty.
typedef struct {
  Target target; // for the caller to shape
  Lighting lighting;
  Transparency transparency;
  Bloom bloom;
} Picture;

// What only the window's picture has.
typedef struct {
  Overlay *overlay;
  const DrawList *list;
  PictureFilter filter;
} PictureExtras;

// Draws the scene as its camera sees it. `extras` may be NULL.
bool picture_draw(Picture *picture, NodeRenderer *node_renderer, const Scene *scene,
                  const PictureExtras *extras, Error *error);
void picture_free(Picture *picture);
