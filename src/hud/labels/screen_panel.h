// Paints the scene's panel nodes.
#pragma once

#include "hud/draw/painter.h"
#include "scene/screen_layer.h"

// Gives the box around what it covers.
Rect screen_panel_draw(Painter *painter, const Scene *scene, NodeIndex panel);
