// Models by way of the cache. One is imported again only if a file that it came from has changed.
#pragma once

#include "asset/cache/cache.h"
#include "base/host.h"

// One reference. The host sees every file that the model needs, and failures name the model's own.
Model *model_load(Cache *cache, const Host *host, const char *path, ModelContent content,
                  size_t memory, Error *error);
