// The timeline's ruler, with its marks, range and playhead.
#pragma once

#include "hud/draw/painter.h"
#include "hud/panels/frame.h"

static const float TIMELINE_BAR_HEIGHT = 42;

typedef struct {
  Rect rect;
  double from, span; // the stretch of time that it shows
} TimelineBar;

typedef struct {
  char text[32];
} TimeText;

// "1:05.25", with hours if there are any.
TimeText time_text(double seconds, int decimals);

double timeline_bar_time(TimelineBar bar, float x);
void timeline_bar_draw(Painter *painter, const TimelineState *state, TimelineBar bar,
                       vec2s pointer);

// As on the bar, for a legend.
void timeline_mark_draw(Painter *painter, MarkKind kind, vec2s center);
