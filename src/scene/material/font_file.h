// A font that a script has named, as the bytes of its file.
#pragma once

#include "scene/material/resource.h"

typedef struct {
  Resource resource;
  Bytes bytes;
  uint64_t hash; // of those
  char *name;    // as the script gave it
} FontFile;

// Gives one reference. It takes over `bytes`, even if it fails.
FontFile *font_file_create(Resources *owner, Bytes bytes, const char *name, Error *error);
