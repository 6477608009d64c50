#include "render/gpu/textures.h"

#include <limits.h>
#include <math.h>

#include "glsl/translate.h"

typedef struct {
  Cached cached;
  GLuint id;
  int level, row; // that the next step starts at
} GpuTexture;

static void clear(void *entry) { glDeleteTextures(1, &((GpuTexture *)entry)->id); }

static int side_at(int side, int level) { return side >> level ? side >> level : 1; }

static void define_level(const Image *image, TextureForm form, int level) {
  glTexImage2D(GL_TEXTURE_2D, level, form == TEXTURE_AS_LIGHT ? GL_SRGB8_ALPHA8 : GL_RGBA8,
               side_at(image->width, level), side_at(image->height, level), 0, GL_RGBA,
               GL_UNSIGNED_BYTE, NULL);
}

// Some rows of a mipmap, from the level before. glGenerateMipmap cannot be cut into steps.
static void filter_rows(const Driver *driver, const GpuTexture *entry, const Image *image,
                        int rows) {
  GLuint framebuffers[2];
  const GLenum uses[2] = {GL_READ_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER};
  int level = entry->level, width = side_at(image->width, level);
  glGenFramebuffers(2, framebuffers);
  for (int i = 0; i < 2; i++) {
    glBindFramebuffer(uses[i], framebuffers[i]);
    glFramebufferTexture2D(uses[i], GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, entry->id, level - 1 + i);
  }
  bool must_ask = driver->glsl_version != GLSL_ES; // for sRGB to be filtered as light
  if (must_ask) glEnable(GL_FRAMEBUFFER_SRGB);
  glEnable(GL_SCISSOR_TEST);
  glScissor(0, entry->row, width, rows);
  glBlitFramebuffer(0, 0, side_at(image->width, level - 1), side_at(image->height, level - 1), 0, 0,
                    width, side_at(image->height, level), GL_COLOR_BUFFER_BIT, GL_LINEAR);
  glDisable(GL_SCISSOR_TEST);
  if (must_ask) glDisable(GL_FRAMEBUFFER_SRGB);
  glDeleteFramebuffers(2, framebuffers);
  if (rows * width >= PIXELS_PER_STEP / 2)
    glFinish(); // or the steps would pile up for the next frame
}

static void define_faces(int side, const void *pixels) {
  for (GLenum face = 0; face < CUBE_MAP_FACES; face++)
    glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA8, side, side, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels);
}

// Its rows are counted through all the faces, which OpenGL takes from the top down.
static void upload_cube_map_step(GpuTexture *entry, const Texture *texture) {
  int side = texture->image->width;
  bool is_new = !entry->id;
  if (is_new) glGenTextures(1, &entry->id);
  glActiveTexture(GL_TEXTURE0 + UNIT_SCRATCH);
  glBindTexture(GL_TEXTURE_CUBE_MAP, entry->id);
  if (is_new) define_faces(side, NULL);
  if (entry->level > 0) {
    glGenerateMipmap(GL_TEXTURE_CUBE_MAP);
    entry->level = INT_MAX;
    return;
  }
  for (int sent = 0; sent < PIXELS_PER_STEP && entry->level == 0; sent += side) {
    int face = entry->row / side, row = entry->row % side;
    glTexSubImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face, 0, 0, row, side, 1, GL_RGBA,
                    GL_UNSIGNED_BYTE,
                    texture->faces[face]->pixels + (size_t)(side - 1 - row) * (size_t)side * 4);
    entry->level += ++entry->row == CUBE_MAP_FACES * side;
  }
}

bool textures_upload_step(Textures *textures, const Texture *texture, TextureForm form,
                          bool *finished, Error *error) {
  *finished = texture->is_canvas;
  if (*finished) return true;
  const Image *image = texture->image;
  GpuTexture *entry = gpu_cache_entry(&textures->cache, texture->hash + form, sizeof *entry, clear);
  if (!entry) return budget_exceeded(NULL, error);
  int levels = texture->sampling.mipmaps ? 1 + ilogb(fmax(image->width, image->height)) : 1;
  *finished = entry->level >= levels;
  if (*finished) return true;
  if (texture_is_cube_map(texture)) {
    upload_cube_map_step(entry, texture);
    return true;
  }
  bool is_new = !entry->id;
  if (is_new) glGenTextures(1, &entry->id);
  glActiveTexture(GL_TEXTURE0 + UNIT_SCRATCH);
  glBindTexture(GL_TEXTURE_2D, entry->id);
  if (is_new) {
    // Told this first, a driver makes room for the mipmaps now, and need not copy it all later.
    if (levels > 1) glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    define_level(image, form, 0);
    return true;
  }
  for (int level = 1; entry->level == 1 && entry->row == 0 && level < levels; level++)
    define_level(image, form, level);
  int height = side_at(image->height, entry->level);
  int rows =
      (int)fmin(height - entry->row, PIXELS_PER_STEP / (double)side_at(image->width, entry->level));
  if (entry->level > 0)
    filter_rows(textures->driver, entry, image, rows);
  else
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, entry->row, image->width, rows, GL_RGBA, GL_UNSIGNED_BYTE,
                    image->pixels + (size_t)entry->row * (size_t)image->width * 4);
  entry->row = (entry->row + rows) % height;
  entry->level += entry->row == 0;
  return true;
}

void textures_free(Textures *textures) {
  gpu_cache_free(&textures->cache);
  map_free(&textures->canvases);
  glDeleteSamplers(sizeof textures->samplers / sizeof(GLuint), &textures->samplers[0][0][0][0]);
  glDeleteTextures(2, (GLuint[]){textures->white, textures->white_cube_map});
}

void textures_mark(Textures *textures, const Texture *texture) {
  for (TextureForm form = 0; form < TEXTURE_FORM_COUNT; form++)
    gpu_cache_mark(&textures->cache, texture->hash + form);
}

static GLuint sampler_for(Textures *textures, Sampling sampling) {
  static const GLint FILTERS[2][2] = {
      [FILTER_LINEAR] = {GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR},
      [FILTER_NEAREST] = {GL_NEAREST, GL_NEAREST_MIPMAP_LINEAR},
  };
  static const GLint WRAPS[] = {
      [WRAP_REPEAT] = GL_REPEAT,
      [WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
      [WRAP_MIRROR] = GL_MIRRORED_REPEAT,
  };
  GLuint *sampler =
      &textures->samplers[sampling.filter][sampling.wrap][sampling.wrap_v][sampling.mipmaps];
  if (*sampler) return *sampler;
  glGenSamplers(1, sampler);
  glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, FILTERS[sampling.filter][false]);
  glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, FILTERS[sampling.filter][sampling.mipmaps]);
  glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, WRAPS[sampling.wrap]);
  glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, WRAPS[sampling.wrap_v]);
  return *sampler;
}

void textures_bind_depths(Textures *textures, GLuint depths, unsigned unit) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindSampler(unit, sampler_for(textures, (Sampling){.filter = FILTER_NEAREST}));
  glBindTexture(GL_TEXTURE_2D_ARRAY, depths);
}

void textures_bind_drawn(Textures *textures, GLuint texture, Filter filter, unsigned unit) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindSampler(unit, sampler_for(textures, (Sampling){filter, WRAP_CLAMP, WRAP_CLAMP, false}));
  glBindTexture(GL_TEXTURE_2D, texture);
}

static void bind(Textures *textures, const Texture *texture, TextureForm form, unsigned unit,
                 GLenum kind) {
  GLuint *white = kind == GL_TEXTURE_2D ? &textures->white : &textures->white_cube_map;
  static const uint8_t WHITE[] = {255, 255, 255, 255};
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindSampler(unit, sampler_for(textures, texture ? texture->sampling : SAMPLING_DEFAULT));
  const CanvasTextures *canvas =
      texture && texture->is_canvas ? map_get(&textures->canvases, texture->hash) : NULL;
  if (canvas) {
    glBindTexture(kind, form == TEXTURE_AS_LIGHT ? canvas->light : canvas->written);
    return;
  }
  const GpuTexture *entry =
      texture ? map_get(&textures->cache.entries, texture->hash + form) : NULL;
  bool lacks_white = !entry && !*white;
  if (lacks_white) glGenTextures(1, white);
  glBindTexture(kind, entry ? entry->id : *white);
  if (lacks_white && kind == GL_TEXTURE_CUBE_MAP) define_faces(1, WHITE);
  if (lacks_white && kind == GL_TEXTURE_2D)
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, WHITE);
}

void textures_bind_as(Textures *textures, const Texture *texture, TextureForm form, unsigned unit) {
  bind(textures, texture && !texture_is_cube_map(texture) ? texture : NULL, form, unit,
       GL_TEXTURE_2D);
}

void textures_bind(Textures *textures, const Texture *texture, unsigned unit) {
  textures_bind_as(textures, texture, TEXTURE_AS_WRITTEN, unit);
}

void textures_bind_cube_map(Textures *textures, const Texture *texture, unsigned unit) {
  bind(textures, texture && texture_is_cube_map(texture) ? texture : NULL, TEXTURE_AS_WRITTEN, unit,
       GL_TEXTURE_CUBE_MAP);
}
