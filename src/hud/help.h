// The list of what the keys and the mouse do now.
#pragma once

#include "hud/hud.h"
#include "hud/pane.h"

// In the middle of `room`.
Pane help_pane(Painter *painter, const HudFrame *frame, Rect room);
void help_draw(Painter *painter, const HudFrame *frame, Pane pane, const Scroll *scroll);
