// The bar along the bottom, on which the user moves through a window's history.
#pragma once

#include "hud/draw/painter.h"
#include "hud/panels/frame.h"

typedef enum {
  TIMELINE_NOTHING,
  TIMELINE_BACK, // by a frame
  TIMELINE_PLAY, // or pause
  TIMELINE_FORWARD,
  TIMELINE_CLOSE,
  TIMELINE_MOVE, // to `to`
  TIMELINE_MARK, // the range from `from`, and move to `to`
} TimelineCommand;

typedef struct {
  TimelineCommand command;
  double from, to;
} TimelineAction;

// A zeroed one is at rest, and shows the whole history.
typedef struct {
  TimelineAction held; // what the button that is down has begun
  double from, span;   // the stretch on the bar, once the wheel has narrowed it
  double playhead;     // as it was last drawn
} Timeline;

typedef struct {
  const char *keys, *brief, *help;
} TimelineKey;

enum { TIMELINE_KEY_COUNT = 8 };
extern const TimelineKey TIMELINE_KEYS[TIMELINE_KEY_COUNT];

// For a panel of this width.
float timeline_height(Painter *painter, float width);

TimelineAction timeline_event(Timeline *timeline, const TimelineState *state, Rect panel,
                              const Event *event);
void timeline_draw(Timeline *timeline, Painter *painter, const TimelineState *state, Rect panel,
                   vec2s pointer);
