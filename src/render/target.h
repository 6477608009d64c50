// The picture that the renderer draws into. A window gets a copy, so both give the same pixels.
#pragma once

#include "render/gpu.h"

typedef struct {
  int samples; // set before the first use
  int width, height;
  GLuint drawn, resolved; // framebuffers; the second only with samples
  GLuint color, depth, resolved_color;
} Target;

// Directs drawing at the target, first giving it this size.
bool target_begin(Target *target, int width, int height, Error *error);
void target_end(const Target *target);

void target_present(const Target *target);
bool target_read(const Target *target, Bytes *pixels, Error *error);
void target_free(Target *target);
