// The files that a scene has read, through all its runs, under the paths by which it asked.
#pragma once

#include <stdint.h>

#include "base/array.h"
#include "base/map.h"

// A zeroed one is empty.
typedef struct {
  ARRAY(char *) paths; // in the order of their first reading
  Map by_path, by_identity;
  bool failed; // memory ran out
} Reads;

// A ReadListener's function.
void reads_note(void *context, const char *path);
void reads_free(Reads *reads);

// Under any name or link.
bool reads_include(const Reads *reads, const char *path);
