#include "render/gpu/target.h"

#include <string.h>

static GLuint add_renderbuffer(TargetShape shape, GLenum attachment, GLenum format) {
  GLuint buffer = 0;
  glGenRenderbuffers(1, &buffer);
  glBindRenderbuffer(GL_RENDERBUFFER, buffer);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, shape.samples, format, shape.width,
                                   shape.height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  return buffer;
}

static void add_color(Target *target, TargetShape shape) {
  static const struct {
    GLenum format, type;
  } FORMATS[] = {[TARGET_BYTES] = {GL_RGBA8, GL_UNSIGNED_BYTE},
                 [TARGET_DEEP] = {GL_RGB10_A2, GL_UNSIGNED_INT_2_10_10_10_REV},
                 [TARGET_FLOAT] = {GL_RGBA16F, GL_HALF_FLOAT},
                 [TARGET_WORDS] = {GL_RGBA32UI, GL_UNSIGNED_INT}};
  bool is_whole = shape.format == TARGET_WORDS;
  GLenum format = FORMATS[shape.format].format;
  glBindTexture(GL_TEXTURE_2D, target->texture);
  glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, shape.width, shape.height, 0,
               is_whole ? GL_RGBA_INTEGER : GL_RGBA, FORMATS[shape.format].type, NULL);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, is_whole ? GL_NEAREST : GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, is_whole ? GL_NEAREST : GL_LINEAR);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
  if (shape.samples > 0) {
    glGenFramebuffers(1, &target->multisampled);
    glBindFramebuffer(GL_FRAMEBUFFER, target->multisampled);
    target->color = add_renderbuffer(shape, GL_COLOR_ATTACHMENT0, format);
  }
  if (!shape.is_flat)
    target->depth = add_renderbuffer(shape, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
}

static void add_depth(const Target *target, TargetShape shape) {
  glBindTexture(GL_TEXTURE_2D, target->texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, shape.width, shape.height, 0,
               GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, NULL);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D,
                         target->texture, 0);
  glDrawBuffers(1, &(GLenum){GL_NONE});
  glReadBuffer(GL_NONE);
}

static void add_layers(GLuint texture, TargetShape shape, GLint inner, GLenum format, GLenum type) {
  glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
  glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, inner, shape.width, shape.height, shape.depth_layers, 0,
               format, type, NULL);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static void attach_layer(const Target *target, int layer) {
  glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, target->texture, 0, layer);
  if (target->shades)
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target->shades, 0, layer);
}

static void add_depth_layers(Target *target, TargetShape shape) {
  add_layers(target->texture, shape, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  if (shape.has_shades) {
    glGenTextures(1, &target->shades);
    add_layers(target->shades, shape, GL_R8, GL_RED, GL_UNSIGNED_BYTE);
  } else {
    glDrawBuffers(1, &(GLenum){GL_NONE});
  }
  glReadBuffer(GL_NONE);
  attach_layer(target, 0);
}

bool target_reshape(Target *target, TargetShape shape, Error *error) {
  if (!memcmp(&target->shape, &shape, sizeof shape)) return true;
  target_free(target);
  target->shape = shape;
  glGenFramebuffers(1, &target->framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  glGenTextures(1, &target->texture);
  glActiveTexture(GL_TEXTURE0 + UNIT_SCRATCH);
  if (shape.depth_layers > 0)
    add_depth_layers(target, shape);
  else if (shape.format == TARGET_DEPTH)
    add_depth(target, shape);
  else
    add_color(target, shape);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return true;
  target_free(target);
  return error_set(error, FAULT_SYSTEM,
                   "the graphics driver cannot draw a picture of %dx%d; try a smaller --size or "
                   "--scale, or --msaa 0",
                   shape.width, shape.height);
}

void target_free(Target *target) {
  glDeleteFramebuffers(2, (GLuint[]){target->framebuffer, target->multisampled});
  glDeleteRenderbuffers(2, (GLuint[]){target->color, target->depth});
  glDeleteTextures(2, (GLuint[]){target->texture, target->shades});
  *target = (Target){0};
}

void target_begin(const Target *target, int layer, const Color *clear) {
  glBindFramebuffer(GL_FRAMEBUFFER,
                    target->multisampled ? target->multisampled : target->framebuffer);
  if (target->shape.depth_layers > 0) attach_layer(target, layer);
  glViewport(0, 0, target->shape.width, target->shape.height);
  if (!clear) return;
  driver_set_state((DrawState){.writes_depth = true});
  float alpha = target->shape.keeps_alpha ? clear->a : 1;
  float fourth = target->shape.format == TARGET_FLOAT ? clear->a : 1; // floats are only numbers
  glClearColor(clear->r * alpha, clear->g * alpha, clear->b * alpha,
               target->shape.keeps_alpha ? 1 - alpha : fourth);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

static void copy(TargetShape shape, GLuint from, GLuint to) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(0, 0, shape.width, shape.height, 0, 0, shape.width, shape.height,
                    shape.format == TARGET_DEPTH ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
}

void target_empty(const Target *target) {
  target_begin(target, 0, NULL);
  driver_set_state((DrawState){.writes_depth = true});
  glClearColor(0, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void target_copy(const Target *from, const Target *to) {
  copy(to->shape, from->multisampled ? from->multisampled : from->framebuffer, to->framebuffer);
}

void target_resolve(const Target *target) {
  if (target->multisampled) copy(target->shape, target->multisampled, target->framebuffer);
}

void target_present(const Target *target) { copy(target->shape, target->framebuffer, 0); }

static void straighten(uint8_t *to, const uint8_t *from) {
  enum { ROUNDING = 8 };
  int alpha = 255 - from[3];
  for (int i = 0; i < 3; i++) // light that was added covers nothing, and would be lost
    if (from[i] > alpha + ROUNDING) alpha = from[i];
  for (int i = 0; i < 3; i++)
    to[i] = from[i] >= alpha ? 255 * (alpha > 0) : (from[i] * 255 + alpha / 2) / alpha;
  to[3] = (uint8_t)alpha;
}

// ES reads only RGBA. Strips keep that second copy of a large picture small.
bool target_read(const Target *target, Bytes *pixels, Error *error) {
  enum { STRIP = 256 };
  size_t width = (size_t)target->shape.width, height = (size_t)target->shape.height;
  size_t channels = target->shape.keeps_alpha ? 4 : 3;
  uint8_t *rgba = memory_resize(NULL, NULL, 4 * width * STRIP);
  bool has_room = rgba && array_reserve(NULL, pixels, channels * width * height);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
  for (size_t y = 0; y < height && has_room; y++) {
    if (y % STRIP == 0)
      glReadPixels(0, (GLint)y, (GLsizei)width, height - y < STRIP ? (GLsizei)(height - y) : STRIP,
                   GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    uint8_t *to = (uint8_t *)pixels->items + channels * width * (height - 1 - y);
    const uint8_t *from = rgba + 4 * width * (y % STRIP);
    for (size_t x = 0; x < width; x++) {
      if (channels == 4)
        straighten(to + 4 * x, from + 4 * x);
      else
        memcpy(to + 3 * x, from + 4 * x, 3);
    }
  }
  memory_free(rgba);
  if (has_room) pixels->count = channels * width * height;
  return has_room || budget_exceeded(NULL, error);
}
