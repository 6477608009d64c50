// File names as text. Nothing here touches the disk.
#pragma once

#include <stdbool.h>

#include "base/error.h"

typedef struct {
  char text[4096];
} Path;

// `name` as seen from the folder of `file`: "a/main.lua" and "b.png" give "a/b.png". An absolute
// name stays as it is.
bool path_beside(Path *out, const char *file, const char *name, Error *error);

// `name` inside `folder`.
bool path_inside(Path *out, const char *folder, const char *name, Error *error);

// What follows the last slash.
const char *path_name(const char *path);

// Ignores letter case. `extension` includes its dot.
bool path_has_extension(const char *path, const char *extension);
