// The studio look's sky: as light for the surfaces, and as what lies behind them.
#pragma once

#include "render/gpu/sky_textures.h"
#include "render/passes/node_renderer.h"

// Of the sky's picture. NULL if the scene uses none, or if its upload failed or was interrupted.
const SkyTextures *sky_textures_of(NodeRenderer *node_renderer, const Scene *scene);

// Gives the features that lit surfaces need for the scene's look.
Features sky_bind(NodeRenderer *node_renderer, const Scene *scene);

// What a picture is cleared to.
Color sky_clear_color(const Scene *scene);

// Draws it on the far plane, unless one colour lies behind everything.
void sky_draw(Drawing *drawing, GLenum depth_test);
