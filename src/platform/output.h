// Writes files whole or not at all, creating their folders. Every failure is FAULT_SYSTEM.
#pragma once

#include <stddef.h>

#include "base/path.h"

// Replaces the file, or what it links to. On failure the old one stays. Devices and pipes, such as
// /dev/stdout, are written directly.
bool output_write(const char *path, const void *bytes, size_t size, Error *error);

// Fails if anything has that name already; see file_exists.
bool output_write_new(const char *path, const void *bytes, size_t size, Error *error);

// output_write for a file that another program fills. After a successful output_begin, have it
// write to `draft`, and call output_commit or output_abandon.
typedef struct {
  Path name;   // as it was given
  Path target; // with links followed
  Path draft;  // what is being written: a temporary file, or the target if `direct`
  bool direct;
  int descriptor;
} Output;

bool output_begin(Output *output, const char *path, Error *error);
bool output_commit(Output *output, Error *error); // on failure it has been abandoned
void output_abandon(Output *output);

// Whether the standard error stream is a terminal.
bool output_has_terminal(void);
