// Sound files: decoded, mixed down to two channels at most, and by way of the cache.
#pragma once

#include "asset/cache/cache.h"
#include "base/host.h"

// One reference to sealed samples, if they need at most `memory` bytes. Failures name the file.
Samples *samples_load(Cache *cache, const Host *host, const char *path, size_t memory,
                      Error *error);
