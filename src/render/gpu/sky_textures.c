#include "render/gpu/sky_textures.h"

#include "base/memory.h"

// GL_RGB9_E5 holds no more. A browser's software rasteriser reads it faster than half floats.
static const float BRIGHTEST = 65000;

static void clear(void *entry) {
  const SkyTextures *sky = entry;
  glDeleteTextures(2, (GLuint[]){sky->reflected, sky->panorama});
  sky_filter_destroy(sky->filter);
}

static void bind(GLuint *id, GLenum kind, int levels) {
  if (!*id) glGenTextures(1, id);
  glActiveTexture(GL_TEXTURE0 + UNIT_SCRATCH);
  glBindTexture(kind, *id);
  glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
  glTexParameteri(kind, GL_TEXTURE_MAX_LEVEL, levels - 1);
}

static void upload_face(SkyTextures *entry, const SkyMap *map) {
  int level = entry->faces / CUBE_MAP_FACES, face = entry->faces % CUBE_MAP_FACES;
  int side = map->reflected[level].side;
  vec3s *texels = map->reflected[level].texels + (ptrdiff_t)face * side * side;
  for (int i = 0; i < side * side; i++) texels[i] = glms_vec3_clamp(texels[i], 0, BRIGHTEST);
  bind(&entry->reflected, GL_TEXTURE_CUBE_MAP, SKY_LEVELS);
  glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face, level, GL_RGB9_E5, side, side, 0,
               GL_RGB, GL_FLOAT, texels);
  entry->faces++;
}

static float brightest_in(const SkyCube *cube) {
  float brightest = 0;
  for (int i = 0; i < CUBE_MAP_FACES * cube->side * cube->side; i++)
    brightest = glm_max(brightest, glms_vec3_max(cube->texels[i]));
  return brightest;
}

// Three parts of nine bits, and five for their exponent.
static uint32_t pack_for_gpu(Radiance radiance) {
  const uint8_t *parts = radiance.parts;
  int exponent = parts[3] - 128 + 15;
  if (exponent < 0) return 0;
  return (uint32_t)(parts[0] << 1 | parts[1] << 10 | parts[2] << 19) |
         (uint32_t)(exponent < 31 ? exponent : 31) << 27;
}

static bool upload_rows(SkyTextures *entry, const Image *image, Error *error) {
  int rows = (int)fmin(image->height - entry->rows, (double)PIXELS_PER_STEP / image->width);
  size_t count = (size_t)rows * (size_t)image->width;
  uint32_t *packed = memory_require(NULL, count * sizeof *packed, error);
  if (!packed) return false;
  const Radiance *radiance = image->radiance + (ptrdiff_t)entry->rows * image->width;
  for (size_t i = 0; i < count; i++) packed[i] = pack_for_gpu(radiance[i]);
  bind(&entry->panorama, GL_TEXTURE_2D, 1);
  if (entry->rows == 0)
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB9_E5, image->width, image->height, 0, GL_RGB,
                 GL_UNSIGNED_INT_5_9_9_9_REV, NULL);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, entry->rows, image->width, rows, GL_RGB,
                  GL_UNSIGNED_INT_5_9_9_9_REV, packed);
  entry->rows += rows;
  memory_free(packed);
  return true;
}

static void finish(SkyTextures *entry, const SkyMap *map) {
  entry->brightest = fmaxf(brightest_in(&map->reflected[0]), map->sun.peak);
  // At a roughness of 1 the lobe is the cosine alone.
  entry->brightest_diffuse = brightest_in(&map->reflected[SKY_LEVELS - 1]);
  entry->diffuse = map->diffuse;
  entry->sun = map->sun;
  sky_filter_destroy(entry->filter);
  entry->filter = NULL;
}

static bool is_finished(const SkyTextures *entry) { return entry->reflected && !entry->filter; }

bool sky_textures_step(Textures *textures, const Texture *sky, bool *finished, Error *error) {
  SkyTextures *entry =
      gpu_cache_entry(&textures->cache, sky->hash + TEXTURE_AS_SKY, sizeof *entry, clear);
  if (!entry) return budget_exceeded(NULL, error);
  *finished = is_finished(entry);
  if (*finished) return true;
  if (sky->image->radiance && !texture_is_cube_map(sky) && entry->rows < sky->image->height)
    return upload_rows(entry, sky->image, error);
  if (!entry->filter) entry->filter = sky_filter_create(error);
  if (!entry->filter) return false;
  const SkyMap *map = sky_filter_step(entry->filter, sky);
  if (map) (entry->faces < SKY_LEVELS * CUBE_MAP_FACES ? upload_face : finish)(entry, map);
  return true;
}

const SkyTextures *sky_textures_get(const Textures *textures, const Texture *sky) {
  const SkyTextures *entry = map_get(&textures->cache.entries, sky->hash + TEXTURE_AS_SKY);
  return entry && is_finished(entry) ? entry : NULL;
}
