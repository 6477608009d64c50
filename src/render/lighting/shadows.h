// Draws the shadow maps of a view's lights. A map is drawn again only if what it shows has changed.
#pragma once

#include "render/lighting/penumbras.h"

// A zeroed one is empty.
typedef struct {
  Target maps;
  Penumbras penumbras;
  uint64_t shown[SHADOW_MAP_LIMIT]; // a hash of what each map holds, or 0
} Shadows;

// Completes `lights` with the maps for `pass`, which `camera` sees as `view`. If no light casts
// shadows it costs nothing.
bool shadows_draw(Shadows *shadows, NodeRenderer *node_renderer, const ScenePass *pass,
                  const Camera *camera, const View *view, Lights *lights, Error *error);
// Call before drawing another scene.
void shadows_forget(Shadows *shadows);
void shadows_free(Shadows *shadows);
