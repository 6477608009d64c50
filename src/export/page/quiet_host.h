// A host for finding out which files a model or a shader needs. It reads as the scene's own would,
// and shows nothing.
#pragma once

#include "export/page/reads.h"
#include "runtime/files/file_log.h"
#include "runtime/project.h"

// It must stay in place.
typedef struct {
  Host host;
  const char *beside; // relative paths start from this file's folder
  FileLog log;
  Reads read; // by the paths that it was given
} QuietHost;

// Both are borrowed.
void quiet_host_init(QuietHost *quiet, const Project *project, const char *beside);
void quiet_host_free(QuietHost *quiet);
