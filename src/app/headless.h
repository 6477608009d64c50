// Runs a scene on the fixed step with no window, for render, check and bench. Any fault ends it.
#pragma once

#include "app/stage.h"
#include "platform/window.h"

typedef struct {
  Project *project;
  Window *context;
  Stage stage;
  Events events;
  int64_t frame;   // the last that was run; -1 before the first
  bool keeps_size; // so that a replay's resizes are ignored
  double load_seconds;
} Headless;

// Runs the top level. Call headless_close afterwards, whatever the result.
bool headless_open(Headless *run, Project *project, Error *error);
void headless_close(Headless *run);

// Runs frames until `frame` has been run, or the scene has quit.
bool headless_run_to(Headless *run, int64_t frame, Error *error);
bool headless_has_quit(const Headless *run);

int headless_width(const Headless *run);
int headless_height(const Headless *run);
bool headless_draw(Headless *run, Error *error);
