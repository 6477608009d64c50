// Runs a scene on the fixed step with no window, for render, check and bench. Any fault ends it.
#pragma once

#include "app/cli/options.h"
#include "app/window/viewer.h"

// It must stay in place once open.
typedef struct {
  Project project;
  Viewer viewer;
  int scale;         // of the pictures, while they are drawn
  int64_t frame;     // the last that was run; -1 before the first
  Requests requests; // that it made
  bool allows_alpha; // a background that is not solid stays so
  bool keeps_format; // for a video: a replay's resizes are ignored, and alpha does not come and go
  double load_seconds;
  Map inputs; // by file_identity: the files that were read, as far as they have been noted
  const FileRecord *noted; // the last of those that the world on show read
} Headless;

// Runs the top level. Call headless_close afterwards, whatever the result.
bool headless_open(Headless *run, const Options *options, Error *error);
void headless_close(Headless *run);

// Runs frames until `frame` has been run, or the scene has quit.
bool headless_run_to(Headless *run, int64_t frame, Error *error);

// The same, and then it draws at the scene's size.
bool headless_draw_frame(Headless *run, int64_t frame, Error *error);

// Fails with FAULT_USAGE if `path` leads to a file that the run has read so far.
bool headless_check_output(Headless *run, const char *path, Error *error);
