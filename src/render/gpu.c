#include "render/gpu.h"

void texel_buffer_fill(TexelBuffer *texels, GLenum format, const void *data, size_t size) {
  if (!texels->buffer) {
    glGenBuffers(1, &texels->buffer);
    glGenTextures(1, &texels->texture);
  }
  texels->size = size;
  glBindBuffer(GL_TEXTURE_BUFFER, texels->buffer);
  glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)size, data, GL_DYNAMIC_DRAW);
  texel_buffer_bind(texels, UNIT_SCRATCH);
  glTexBuffer(GL_TEXTURE_BUFFER, format, texels->buffer);
}

void texel_buffer_write(const TexelBuffer *texels, size_t offset, const void *data, size_t size) {
  glBindBuffer(GL_TEXTURE_BUFFER, texels->buffer);
  glBufferSubData(GL_TEXTURE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, data);
}

void texel_buffer_bind(const TexelBuffer *texels, Unit unit) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_BUFFER, texels->texture);
}

void texel_buffer_free(TexelBuffer *texels) {
  glDeleteTextures(1, &texels->texture);
  glDeleteBuffers(1, &texels->buffer);
  *texels = (TexelBuffer){0};
}

void *gpu_cache_entry(GpuCache *cache, uint64_t key, size_t size) {
  void *entry = map_get(&cache->entries, key);
  if (entry) return entry;
  entry = memory_zeroed(NULL, size);
  if (!entry || !map_put(NULL, &cache->entries, key, entry)) {
    memory_free(entry);
    return NULL;
  }
  cache->misses++;
  return entry;
}

void gpu_cache_mark(GpuCache *cache, uint64_t key) {
  Cached *entry = map_get(&cache->entries, key);
  if (entry) entry->marked = true;
}

static bool destroy_unmarked(void *cache, void *entry) {
  if (((Cached *)entry)->marked) return false;
  ((GpuCache *)cache)->destroy(entry);
  memory_free(entry);
  return true;
}

void gpu_cache_sweep(GpuCache *cache) {
  map_sweep(&cache->entries, destroy_unmarked, cache);
  for (size_t i = 0; i < cache->entries.capacity; i++) {
    Cached *entry = cache->entries.entries[i].value;
    if (entry) entry->marked = false;
  }
}

void gpu_cache_free(GpuCache *cache) {
  gpu_cache_sweep(cache);
  map_free(&cache->entries);
}
