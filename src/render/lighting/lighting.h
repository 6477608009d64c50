// All that must be drawn before a view can be lit. Each view that is drawn in a frame needs its
// own.
#pragma once

#include "render/lighting/occlusion.h"
#include "render/lighting/shadows.h"

// A zeroed one is empty.
typedef struct {
  Lights lights;
  Shadows shadows;
  Occlusion occlusion;
} Lighting;

// Sets the `lights` of `pass`, which draws `view` as `camera` sees it.
bool lighting_prepare(Lighting *lighting, NodeRenderer *node_renderer, ScenePass *pass,
                      const Camera *camera, const View *view, Error *error);
void lighting_free(Lighting *lighting);
