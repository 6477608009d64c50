// The window's own panels, each in the file of its name.
#pragma once

#include "hud/draw/obstacles.h"
#include "hud/panels/frame.h"
#include "hud/panels/scroll_area.h"

// At most a third of the window's; 0 with no error.
float error_panel_height(Painter *painter, const HudFrame *frame);
void error_panel_draw(Painter *painter, const HudFrame *frame, Rect panel);

// In the middle of `room`.
ScrollArea help_layout(Painter *painter, const HudFrame *frame, Rect room);
void help_draw(Painter *painter, const HudFrame *frame, ScrollArea area, const Scroll *scroll);

typedef struct {
  char text[512]; // empty if unused
  double posted, seconds;
} Notice;

// A zeroed one is empty.
typedef struct {
  Notice recent[4]; // newest first
} Notices;

void notices_post(Notices *notices, const char *text, double now, double seconds);

// Shows as many as find a place in `room` below the window's centre.
void notices_draw(const Notices *notices, Painter *painter, const HudFrame *frame,
                  Obstacles *obstacles, Rect room);

// Of the frames in which the scene changed. The others are not drawn, and so say nothing of speed.
typedef struct {
  int frames;
  double seconds, frame_ms, script_ms; // sums over them
} FrameSums;

// A zeroed one has counted nothing.
typedef struct {
  bool started;
  double since, latest; // when the sums began, and their last frame
  FrameSums sums;
  FrameStats shown;
  double rate;  // frames a second; 0 until an interval has had some
  bool at_rest; // the last interval had none
} Stats;

void stats_count(Stats *stats, const HudFrame *frame);

// A panel, or where `room` is narrow a strip as wide as that.
vec2s stats_size(Painter *painter, const HudFrame *frame, Rect room);
void stats_draw(const Stats *stats, Painter *painter, const HudFrame *frame, Rect panel);
