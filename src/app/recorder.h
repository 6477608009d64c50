// Writes a window's input to the file that --record names, as it happens, so that even a killed
// program leaves its recording.
#pragma once

#include "app/project.h"

// A zeroed one has written nothing yet.
typedef struct {
  FILE *file;
} Recorder;

// Call with each frame's completed events. Does nothing without --record.
bool recorder_add(Recorder *recorder, const Options *options, const Events *events, int64_t frame,
                  Error *error);

// Notes how to replay the recording up to `last_frame`.
bool recorder_close(Recorder *recorder, const Options *options, int64_t last_frame, Error *error);
