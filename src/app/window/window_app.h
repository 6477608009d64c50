// The windowed program, as init, frame and quit. Its caller has the loop, and does the waiting.
#pragma once

#include "app/window/pace.h"
#include "app/window/recorder.h"
#include "app/window/viewer.h"
#include "app/window/window_sound.h"

// It must stay in place from init to quit.
typedef struct {
  Project *project;
  int samples;
  Viewer viewer;
  Recorder recorder;
  WindowSound sound;
  int64_t frame; // on the fixed step
  Pace pace;
  int wanted_width, wanted_height; // by the scene on show
  bool has_locked_mouse;           // ever
  bool picture_is_stale;
  uint64_t picture_key;
  bool ended; // the user, the script or a signal has asked for that
} WindowApp;

// Starts the first load. `record` names a file for the input, or is NULL. Call window_app_quit
// afterwards, whatever the result.
bool window_app_init(WindowApp *app, Project *project, int samples, const char *record,
                     Error *error);

// Takes input and saves, steps if a frame is due, and draws if the picture would change. It never
// sleeps: call it again after `*wait` seconds or at the next input, until `ended`. Faults of the
// scene's are shown in the window, so a failure is the system's.
bool window_app_frame(WindowApp *app, double *wait, Error *error);

// On the fixed step, runs the next frame at once and draws nothing.
bool window_app_skip_frame(WindowApp *app, Error *error);

// Fails only if the recording could not be completed.
bool window_app_quit(WindowApp *app, Error *error);
