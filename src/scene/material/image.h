// Pixels. Once sealed, an image never changes, so scenes and threads can share it.
#pragma once

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "math/matrix.h"

enum { IMAGE_LARGEST_SIDE = 16384 };

typedef enum {
  IMAGE_OPAQUE,
  IMAGE_CUT_OUT,     // solid or clear, but for the rims between the two
  IMAGE_SEE_THROUGH, // must be blended
} ImageAlpha;

// Linear red, green and blue over 256, and the power of two that they are multiplied by, plus 128.
typedef struct {
  uint8_t parts[4];
} Radiance;

vec3s radiance_unpack(Radiance radiance);

typedef struct {
  atomic_int references;
  int width, height;
  ImageAlpha alpha;
  uint64_t hash;
  Radiance *radiance; // for each pixel, if it can be brighter than white; else NULL
  uint8_t pixels[];   // RGBA, bottom row first
} Image;

// Fails by name if a side is out of range or the pixels need more than `memory` bytes.
bool image_fits(int64_t width, int64_t height, size_t memory, Error *error);

// One reference to unfilled pixels of a size that passes image_fits.
Image *image_create(int64_t width, int64_t height, size_t memory, Error *error);
Image *image_create_with_radiance(int64_t width, int64_t height, size_t memory, Error *error);

// Call once the pixels are filled: works out `alpha` and `hash`, and gives clear pixels the colour
// of their neighbours, so that filtering draws no dark fringe.
void image_seal(Image *image);

size_t image_size(const Image *image);   // of the pixels, in bytes
size_t image_memory(const Image *image); // the same with any radiance
Image *image_retain(Image *image);
void image_release(Image *image); // NULL is fine
