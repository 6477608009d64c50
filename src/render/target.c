#include "render/target.h"

#include <string.h>

static GLuint attach(const Target *target, GLenum attachment, GLenum format, int samples) {
  GLuint buffer = 0;
  glGenRenderbuffers(1, &buffer);
  glBindRenderbuffer(GL_RENDERBUFFER, buffer);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, target->width, target->height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  return buffer;
}

static GLuint new_framebuffer(void) {
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  return framebuffer;
}

static bool allocate(Target *target, int width, int height, Error *error) {
  target_free(target);
  target->width = width;
  target->height = height;
  if (target->samples > 0) {
    target->resolved = new_framebuffer();
    target->resolved_color = attach(target, GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
  }
  target->drawn = new_framebuffer();
  target->color = attach(target, GL_COLOR_ATTACHMENT0, GL_RGBA8, target->samples);
  target->depth = attach(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, target->samples);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return true;
  target_free(target);
  return error_set(error, FAULT_SYSTEM,
                   "the graphics driver cannot draw a picture of %dx%d; try a smaller --size or "
                   "--msaa 0",
                   width, height);
}

bool target_begin(Target *target, int width, int height, Error *error) {
  if ((width != target->width || height != target->height) &&
      !allocate(target, width, height, error))
    return false;
  glBindFramebuffer(GL_FRAMEBUFFER, target->drawn);
  glViewport(0, 0, width, height);
  return true;
}

static void copy(const Target *target, GLuint from, GLuint to) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height,
                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void target_end(const Target *target) {
  if (target->resolved) copy(target, target->drawn, target->resolved);
}

static GLuint finished(const Target *target) {
  return target->resolved ? target->resolved : target->drawn;
}

void target_present(const Target *target) { copy(target, finished(target), 0); }

bool target_read(const Target *target, Bytes *pixels, Error *error) {
  size_t row = (size_t)target->width * 3, rows = (size_t)target->height;
  if (!array_reserve(NULL, pixels, row * (rows + 1))) return budget_exceeded(NULL, error);
  pixels->count = row * rows;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, finished(target));
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, target->width, target->height, GL_RGB, GL_UNSIGNED_BYTE, pixels->items);
  char *spare = pixels->items + pixels->count;
  for (size_t y = 0; y < rows / 2; y++) {
    char *top = pixels->items + y * row, *bottom = pixels->items + (rows - 1 - y) * row;
    memcpy(spare, top, row);
    memcpy(top, bottom, row);
    memcpy(bottom, spare, row);
  }
  return true;
}

void target_free(Target *target) {
  glDeleteFramebuffers(2, (GLuint[]){target->drawn, target->resolved});
  glDeleteRenderbuffers(3, (GLuint[]){target->color, target->depth, target->resolved_color});
  *target = (Target){.samples = target->samples};
}
