// Where a script may read text.
#pragma once

#include <stddef.h>

#include "base/path.h"

// Set all but `start`, then call sandbox_anchor. The strings are borrowed.
typedef struct {
  const char *main_file;      // it and its folder are allowed; NULL for a scene that is built in
  const char *const *folders; // from --allow
  size_t folder_count;
  const char *const *files; // the script's arguments, any of which may name a file
  size_t file_count;
  Path start; // the working folder
} Sandbox;

// Notes the working folder by name, so that relative paths still work once it has been replaced.
void sandbox_anchor(Sandbox *sandbox);

// `path` as seen from that folder.
bool sandbox_locate(const Sandbox *sandbox, const char *path, Path *located, Error *error);

// Judges a located path by where its links lead now, and alike whether or not the file exists.
bool sandbox_allows(const Sandbox *sandbox, const Path *located);
