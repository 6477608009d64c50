// How much of the sky each surface in view can see, for the studio look. It is worked out from the
// solid things' depths before the picture is drawn, so it can darken the sky's light alone.
#pragma once

#include "render/lighting/map_pass.h"

// A zeroed one is empty.
typedef struct {
  Target depths, map, half_blurred;
} Occlusion;

// Completes `lights` with the map for `pass`. If the scene has no use for one it costs nothing.
bool occlusion_draw(Occlusion *occlusion, NodeRenderer *node_renderer, const ScenePass *pass,
                    Lights *lights, Error *error);
void occlusion_free(Occlusion *occlusion);
