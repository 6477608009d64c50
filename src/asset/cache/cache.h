// Decoded assets by key, safe for any thread. The lock is never held for long.
#pragma once

#include <pthread.h>

#include "base/map.h"
#include "scene/model.h"
#include "scene/sound/samples.h"

// An image, a model or a sound. It owns its reference and its bytes.
typedef struct {
  Image *image;
  Model *model;
  Samples *samples;
  Bytes report; // on the model's import
  size_t size;  // in memory
} Asset;

void asset_release(Asset *asset);

typedef struct {
  pthread_mutex_t lock;
  Map entries;
  uint64_t load; // counts the sweeps
} Cache;

#define CACHE_EMPTY ((Cache){.lock = PTHREAD_MUTEX_INITIALIZER})

typedef enum { CACHE_MISS, CACHE_FIRST_HIT, CACHE_HIT } CacheResult; // first since the last sweep

// On a hit, `asset` is the caller's own copy.
CacheResult cache_find(Cache *cache, uint64_t key, Asset *asset);

// Keeps a copy in place of whatever had that key, unless memory runs out.
void cache_store(Cache *cache, uint64_t key, const Asset *asset);

// Forgets what nothing else holds and nothing has asked for since the last sweep.
void cache_sweep(Cache *cache);

void cache_free(Cache *cache);
