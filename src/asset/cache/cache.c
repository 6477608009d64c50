#include "asset/cache/cache.h"

typedef struct {
  Asset asset;
  uint64_t asked_in; // the last load that did
} Entry;

void asset_release(Asset *asset) {
  image_release(asset->image);
  model_release(asset->model);
  samples_release(asset->samples);
  array_free(&asset->report);
  *asset = (Asset){0};
}

static bool asset_copy(const Asset *asset, Asset *copy) {
  *copy = (Asset){.size = asset->size};
  const Bytes *report = &asset->report;
  if (report->count && !bytes_append(NULL, &copy->report, report->items, report->count))
    return false;
  copy->image = asset->image ? image_retain(asset->image) : NULL;
  copy->model = asset->model ? model_retain(asset->model) : NULL;
  copy->samples = asset->samples ? samples_retain(asset->samples) : NULL;
  return true;
}

static void entry_destroy(Entry *entry) {
  if (entry) asset_release(&entry->asset);
  memory_free(entry);
}

// With no cache, it drops them all.
static bool drop_entry(void *cache, void *value) {
  Entry *entry = value;
  const Asset *asset = &entry->asset;
  bool held = (asset->image   ? asset->image->references
               : asset->model ? asset->model->references
                              : asset->samples->references) > 1;
  if (cache && (held || entry->asked_in == ((const Cache *)cache)->load)) return false;
  entry_destroy(entry);
  return true;
}

CacheResult cache_find(Cache *cache, uint64_t key, Asset *asset) {
  CacheResult result = CACHE_MISS;
  pthread_mutex_lock(&cache->lock);
  Entry *entry = map_get(&cache->entries, key);
  if (entry && asset_copy(&entry->asset, asset)) {
    result = entry->asked_in == cache->load ? CACHE_HIT : CACHE_FIRST_HIT;
    entry->asked_in = cache->load;
  }
  pthread_mutex_unlock(&cache->lock);
  return result;
}

void cache_store(Cache *cache, uint64_t key, const Asset *asset) {
  Entry *entry = memory_zeroed(NULL, sizeof *entry);
  if (entry && asset_copy(asset, &entry->asset)) {
    pthread_mutex_lock(&cache->lock);
    entry->asked_in = cache->load;
    Entry *replaced = map_get(&cache->entries, key);
    if (map_put(NULL, &cache->entries, key, entry)) entry = replaced;
    pthread_mutex_unlock(&cache->lock);
  }
  entry_destroy(entry);
}

void cache_sweep(Cache *cache) {
  pthread_mutex_lock(&cache->lock);
  map_sweep(&cache->entries, drop_entry, cache);
  cache->load++;
  pthread_mutex_unlock(&cache->lock);
}

void cache_free(Cache *cache) {
  map_sweep(&cache->entries, drop_entry, NULL);
  map_free(&cache->entries);
  pthread_mutex_destroy(&cache->lock);
}
