// What the passes share: the caches of things on the GPU, and the frame that is being drawn.
#pragma once

#include <glad/gl.h>

#include "base/map.h"
#include "render/renderer.h"

// Texture units. A user's samplers take those from UNIT_USER on.
typedef enum {
  UNIT_SCRATCH,
  UNIT_TEXTURE,
  UNIT_TEXTURE2,
  UNIT_SHADOW_MAPS,
  UNIT_PLACEMENTS,
  UNIT_MOTIONS,
  UNIT_SPACES,
  UNIT_VERTICES,
  UNIT_ENDS,
  UNIT_USER,
} Unit;

typedef enum { BLOCK_FRAME, BLOCK_LIGHTS } UniformBlock;

// A buffer that shaders read as a texture.
typedef struct {
  GLuint buffer, texture;
  size_t size;
} TexelBuffer;

// Gives it this size, making it if need be. With NULL for `data` its content is undefined.
void texel_buffer_fill(TexelBuffer *texels, GLenum format, const void *data, size_t size);
void texel_buffer_write(const TexelBuffer *texels, size_t offset, const void *data, size_t size);
void texel_buffer_bind(const TexelBuffer *texels, Unit unit);
void texel_buffer_free(TexelBuffer *texels);

// The first member of whatever a cache holds.
typedef struct {
  bool marked;
} Cached;

// Things on the GPU by a key, usually the hash of their content, so that they outlive a reload.
typedef struct {
  Map entries;
  void (*destroy)(void *entry);
  size_t misses;
} GpuCache;

// The entry for `key`. A new one is zeroed, for the caller to fill. NULL if memory runs out.
void *gpu_cache_entry(GpuCache *cache, uint64_t key, size_t size);
void gpu_cache_mark(GpuCache *cache, uint64_t key);
// Destroys the entries that were not marked since the last sweep.
void gpu_cache_sweep(GpuCache *cache);
void gpu_cache_free(GpuCache *cache);

// A buffer offset in the guise that OpenGL wants.
static inline const void *gl_offset(size_t offset) {
  return (const void *)offset; // NOLINT(performance-no-int-to-ptr)
}
