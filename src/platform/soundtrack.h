// Stereo sound on its way to a file. It waits on the disk, so that any length will do. Failures are
// FAULT_SYSTEM.
#pragma once

#include <stdint.h>

#include "base/error.h"

// A zeroed one, with its rate set, is empty.
typedef struct {
  int rate;
  uint64_t frames;
  FILE *file; // NULL while all is silence
} Soundtrack;

// `values` are left and right in turn, or NULL for silence.
bool soundtrack_add(Soundtrack *track, const int16_t *values, size_t frames, Error *error);
void soundtrack_free(Soundtrack *track);

// As a WAV file. False if `to` refuses it, with errno set.
bool soundtrack_write(const Soundtrack *track, FILE *to);
// The same, whole or not at all, as file_write does.
bool soundtrack_save(const Soundtrack *track, const char *path, Error *error);
