// A window's loop with no window: main.lua in a scratch folder, stepped, saved and rewound.
#pragma once

#include "platform/scratch.h"
#include "runtime/rewind/rewind.h"

// It must stay in place once started. The hooks stand in for the HUD and the window's keys: a press
// of the middle button gives the widget at `widget` the `value`, F2 and the wheel turn the camera
// as the view cube would, and F6, F7, F9 and Escape are as in a window.
typedef struct {
  Project project;
  Reloader reloader;
  Rewind rewind;
  World *world; // on show
  Events events;
  size_t widget;
  double value;
  bool is_turning;
} Rewinding;

void rewinding_start(Rewinding *run, const char *text);
void rewinding_stop(Rewinding *run);

// For the next step.
void rewinding_add(Rewinding *run, Event event);
void rewinding_add_tap(Rewinding *run, Key key);

// Takes any load that has ended, and steps. It follows a script's request to restart.
void rewinding_step(Rewinding *run, double elapsed);
// Steps that take no time, until the timeline has nothing left to do.
void rewinding_settle(Rewinding *run);
// A step of 0.05 s with that tap in it, and then the above.
void rewinding_tap(Rewinding *run, Key key);
void rewinding_seek(Rewinding *run, size_t frame);

// Each waits for the outcome, and then settles. True if the load was good.
bool rewinding_save(Rewinding *run, const char *path, const char *text);
bool rewinding_load(Rewinding *run, LoadReason reason);

#define assert_title(run, wanted) assert_string_equal((run)->world->output.title, wanted)
