// Which edges' penumbras reach each place in the soft sun's maps, so that a pixel need not search.
// A penumbra widens with the distance from its edge, and a pixel that has none takes one sample.
#pragma once

#include "render/lighting/map_pass.h"

// A zeroed one is empty.
typedef struct {
  Target edges;
  Target reach; // a tile for each map: a column for each level, and a row for each light
} Penumbras;

typedef struct {
  const Target *maps;
  int layer, layer_count;
  mat4s projection;
  int level, slot;
} PenumbraSource;

bool penumbras_find(Penumbras *penumbras, NodeRenderer *node_renderer, const PenumbraSource *source,
                    Error *error);
void penumbras_free(Penumbras *penumbras);
