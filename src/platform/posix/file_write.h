// file_write in steps, for a file that another program fills.
#pragma once

#include "base/path.h"

// Those on the way to the file that are missing. It sets errno.
bool folders_make(Path path, unsigned mode);

typedef struct {
  Path name;   // as it was given
  Path target; // with links followed
  Path path;   // what is being written: a temporary file, or the target if `direct`
  bool direct;
  int descriptor;
} Draft;

// After success, have the draft's `path` written, and then commit or abandon it.
bool draft_begin(Draft *draft, const char *path, Error *error);
// If it fails, the draft has been abandoned.
bool draft_commit(Draft *draft, Error *error);
void draft_abandon(Draft *draft);

// file_write, but whole or not at all even if the machine stops.
bool file_write_durably(const char *path, const void *bytes, size_t size, Error *error);
