// How wide the soft sun's shadows are at each place in its maps, so that a pixel learns that from
// one sample and need not search. A penumbra grows with the step in depth at the edge that casts
// it.
#pragma once

#include "render/lighting/map_pass.h"

// A zeroed one is empty.
typedef struct {
  Target edges;
  Target radii; // a tile for each map: a column for each level, and a row for each light
} Penumbras;

typedef struct {
  const Target *maps;
  int layer;
  mat4s projection;
  int level, slot;
} PenumbraSource;

bool penumbras_find(Penumbras *penumbras, NodeRenderer *node_renderer, const PenumbraSource *source,
                    Error *error);
void penumbras_free(Penumbras *penumbras);
