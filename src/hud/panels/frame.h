// What the program tells the HUD in each frame.
#pragma once

#include "edit/report.h"
#include "hud/gizmos/trail_ghosts.h"
#include "input/input.h"
#include "input/mark.h"
#include "input/ui.h"

typedef struct {
  double frame_ms, script_ms; // of the last frame
  size_t draw_calls;
  size_t drawn_nodes;
} FrameStats;

// A key of the window's own, for the help panel.
typedef struct {
  Key key;
  const char *help;
  const char *help_in_page; // NULL if the key is the browser's there
} WindowKey;

// Times are in seconds of the window's history. A zeroed one is closed.
typedef struct {
  bool is_open, is_playing;
  double start, end, playhead;
  bool has_range;
  double range[2];
  bool is_seeking; // and taking a while. It has come as far as `reached`, a part of its way
  double reached, progress;
  const Marks *marks;
  ShownTrail trail; // of the selected node
} TimelineState;

// All of it is borrowed.
typedef struct {
  Scene *scene;
  const Ui *ui;
  const Input *input;
  double now;           // seconds, on a clock that never pauses; a replay may set it back
  float pixel_ratio;    // real pixels to a logical one
  bool labels_only;     // as in a render without --hud
  const Error *error;   // or NULL
  bool script_stopped;  // that error came from the scene on show, not from a failed reload
  bool nothing_loaded;  // no load has succeeded yet, so there is no last good scene
  double loading;       // how long a load has been going, or 0
  bool scene_was_still; // the last frame changed nothing in its picture
  bool mouse_is_locked; // so that it points at no panel
  bool mouse_is_wanted; // the scene would lock it at a click
  bool is_in_page;
  FrameStats stats;
  TimelineState timeline;
  const EditReport *edit;       // or NULL, where nothing is edited
  const WindowKey *window_keys; // ends with KEY_NONE
} HudFrame;

static inline bool frame_edits(const HudFrame *frame) {
  return frame->edit && !frame->edit->is_off;
}
