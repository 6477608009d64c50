// What the selected node is, and the numbers that take the clicked point to the screen.
#pragma once

#include "hud/pane.h"
#include "hud/selection.h"

// At the top left of `room`.
Pane inspector_pane(Selection selection, const Scene *scene, Rect room);
void inspector_draw(Selection selection, Painter *painter, Scene *scene, Pane pane,
                    const Scroll *scroll);
