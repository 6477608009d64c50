// A fragment shader of shaders/light/, run once for each texel of a target.
#pragma once

#include "render/passes/scene_pass.h"

// Begins `target`, and puts the program to use, for the caller to set its uniforms. Its 2D sampler
// reads `picture`, which may be NULL. Gives 0 on failure.
GLuint map_pass_begin(NodeRenderer *node_renderer, const char *file, const Target *target,
                      const Target *picture, Error *error);

static inline void map_pass_draw(void) { glDrawArrays(GL_TRIANGLES, 0, 3); }

// Draws the depths of what is solid in `pass` into a layer of `depths`, from any viewpoint.
bool map_pass_draw_depths(NodeRenderer *node_renderer, ScenePass pass, const Target *depths,
                          int layer, Error *error);
