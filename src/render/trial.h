// Finds endless loops in users' shaders before they are drawn, since nothing can stop a draw. Each
// shader runs for one pixel, with its material's uniforms and a count on its loops.
#pragma once

#include "render/pass_surfaces.h"
#include "render/target.h"

// A zeroed one is ready.
typedef struct {
  Target target;
  uint64_t round;
} Trial;

// Tries every shader on show in a scene's first frame, and from then on only new ones. Marks
// those that fail as endless.
bool trial_run(Trial *trial, Surfaces *surfaces, Scene *scene, Error *error);
void trial_free(Trial *trial);
