// What went wrong and where, along the bottom of the window. The pointer passes through it.
#pragma once

#include "hud/hud.h"
#include "hud/painter.h"

// At most a third of the window's; 0 with no error.
float error_panel_height(Painter *painter, const HudFrame *frame);
void error_panel_draw(Painter *painter, const HudFrame *frame);
