// A texture that passes draw into. A window gets a copy of one, so it has the same pixels as a
// file.
#pragma once

#include "base/array.h"
#include "math/color.h"
#include "render/gpu/driver.h"

typedef enum {
  TARGET_BYTES,
  TARGET_DEEP,  // ten bits a colour
  TARGET_FLOAT, // sixteen, if the driver `draws_floats`
  TARGET_WORDS, // four of 32 bits, which are not blended or filtered
  TARGET_DEPTH, // no colour: its texture is its depth
} TargetFormat;

typedef struct {
  int width, height;
  int samples;      // 0 for none
  int depth_layers; // if not 0, it is an array of that many depth maps, and has no colour
  int has_shades;   // but with this, each of those has a map of one byte a texel as its colour
  // Its colours are multiplied by their alpha, and in place of that it has 1 - alpha: blending can
  // bring that to 0 for a solid surface, whatever alpha its shader gives.
  int keeps_alpha;
  TargetFormat format;
  int is_flat; // it has a texture and nothing else
} TargetShape;

// A zeroed one has no size.
typedef struct {
  TargetShape shape;
  GLuint texture, shades;
  GLuint framebuffer, multisampled; // the second is drawn into instead, if there are samples
  GLuint color, depth;              // renderbuffers
} Target;

// Costs nothing if it has that shape already.
bool target_reshape(Target *target, TargetShape shape, Error *error);
void target_free(Target *target);

// Directs drawing at the whole target. Unless `clear` is NULL, its colour and depth start afresh.
void target_begin(const Target *target, int layer, const Color *clear);
// Begins it with zeros in all four parts of its colour.
void target_empty(const Target *target);
// Copies what `to`, of the same size and with no samples, has as its texture: the depth, or colour
// of the same format.
void target_copy(const Target *from, const Target *to);
// Brings the texture up to date with the samples.
void target_resolve(const Target *target);

// These take a resolved colour target. The pixels are RGB or else straight RGBA, top row first.
void target_present(const Target *target);
bool target_read(const Target *target, Bytes *pixels, Error *error);
