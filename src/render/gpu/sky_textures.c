#include "render/gpu/sky_textures.h"

#include "base/memory.h"

// GL_RGB9_E5 holds no more. A browser's software rasteriser reads it faster than half floats.
static const float BRIGHTEST = 65000;

static void clear(void *entry) {
  const SkyTextures *sky = entry;
  glDeleteTextures(2, (GLuint[]){sky->reflected, sky->panorama});
}

static GLuint begin_texture(GLenum kind, int levels) {
  GLuint id = 0;
  glGenTextures(1, &id);
  glActiveTexture(GL_TEXTURE0 + UNIT_SCRATCH);
  glBindTexture(kind, id);
  glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
  glTexParameteri(kind, GL_TEXTURE_MAX_LEVEL, levels - 1);
  return id;
}

static GLuint upload_cubes(const SkyCube cubes[SKY_LEVELS]) {
  GLuint id = begin_texture(GL_TEXTURE_CUBE_MAP, SKY_LEVELS);
  for (int level = 0; level < SKY_LEVELS; level++) {
    int side = cubes[level].side;
    vec3s *texels = cubes[level].texels;
    for (GLenum face = 0; face < CUBE_MAP_FACES; face++, texels += (ptrdiff_t)side * side) {
      for (int i = 0; i < side * side; i++) texels[i] = glms_vec3_clamp(texels[i], 0, BRIGHTEST);
      glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, GL_RGB9_E5, side, side, 0, GL_RGB,
                   GL_FLOAT, texels);
    }
  }
  return id;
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

static bool upload_panorama(GLuint *id, const Image *image, Error *error) {
  uint32_t *packed = memory_require(NULL, image_size(image), error);
  if (!packed) return false;
  for (size_t i = 0; i < image_size(image) / sizeof *packed; i++)
    packed[i] = pack_for_gpu(image->radiance[i]);
  *id = begin_texture(GL_TEXTURE_2D, 1);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB9_E5, image->width, image->height, 0, GL_RGB,
               GL_UNSIGNED_INT_5_9_9_9_REV, packed);
  memory_free(packed);
  return true;
}

const SkyTextures *sky_textures_get(Textures *textures, const Texture *sky, Error *error) {
  SkyTextures *entry =
      gpu_cache_entry(&textures->cache, sky->hash + TEXTURE_AS_SKY, sizeof *entry, clear);
  if (!entry) budget_exceeded(NULL, error);
  if (!entry || entry->reflected) return entry;
  SkyMap map;
  bool done =
      sky_map_create(&map, sky, error) && (!sky->image->radiance || texture_is_cube_map(sky) ||
                                           upload_panorama(&entry->panorama, sky->image, error));
  if (done) {
    entry->reflected = upload_cubes(map.reflected);
    entry->brightest = fmaxf(brightest_in(&map.reflected[0]), map.sun.peak);
    // At a roughness of 1 the lobe is the cosine alone.
    entry->brightest_diffuse = brightest_in(&map.reflected[SKY_LEVELS - 1]);
    entry->diffuse = map.diffuse;
    entry->sun = map.sun;
  }
  sky_map_free(&map);
  return done ? entry : NULL;
}
