// The glow around what is brighter than white. The picture keeps nothing above white, so the scene
// is drawn once more, small, with only that excess. It is blurred by halving it again and again,
// and then summing the halves from the smallest up.
#pragma once

#include "render/passes/node_renderer.h"

enum { BLOOM_LEVELS = 5 };

// A zeroed one is ready.
typedef struct {
  Target excess, halves[BLOOM_LEVELS], sums[BLOOM_LEVELS - 1];
} Bloom;

// Whether anything can glow in the picture that `pass` draws. If so, fills in `bounds`.
bool bloom_is_due(NodeRenderer *node_renderer, const ScenePass *pass, LightBounds *bounds);

// Shapes `excess`, for a pass with `glow` to draw into.
bool bloom_begin(Bloom *bloom, TargetShape picture, Error *error);
bool bloom_blur(Bloom *bloom, NodeRenderer *node_renderer, Error *error);
// Adds the blurred glow to the target that has been begun.
void bloom_draw(const Bloom *bloom, Drawing *drawing);

void bloom_free(Bloom *bloom);
