// The frame's figures, at the bottom right. They change twice a second, so that they can be read.
#pragma once

#include "hud/hud.h"
#include "hud/painter.h"

// A zeroed one has counted nothing.
typedef struct {
  double since; // when the count began
  int frames;
  double frame_ms, script_ms; // sums over them
  FrameFigures shown;
  double rate; // frames a second; 0 until the first count is over
} Figures;

void figures_count(Figures *figures, const HudFrame *frame);

// Takes what it covers off the right of `room`.
void figures_draw(const Figures *figures, Painter *painter, const HudFrame *frame, Rect *room);
