// Finds the files for a scene's page: those that it read, those that the user adds, and those that
// any of them may ask for later.
#pragma once

#include "export/page/bundle.h"
#include "export/page/reads.h"

typedef struct {
  const Reads *reads;
  const char *const *extras; // files and folders, from --with
  size_t extra_count;
  const char *output; // which a folder among the extras does not bring along
} BundleSources;

// Fills a bundle that has just been opened.
bool bundle_gather(Bundle *bundle, const BundleSources *sources, Error *error);
