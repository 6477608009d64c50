// A few lines of the script, with what an edit changes marked.
#pragma once

#include "edit/excerpt.h"
#include "hud/draw/theme.h"

enum { SOURCE_ROWS = 3, SOURCE_HEIGHT = SOURCE_ROWS * 15 + 10 };

// Wraps long lines, and if there are then too many rows, shows those with the marks.
void source_box_draw(Painter *painter, Rect box, const Excerpt *excerpt);
