#include "scene/material/image.h"

#include <inttypes.h>
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"

enum {
  CHANNELS = 4,
  ALPHA = 3,
  NEARLY_CLEAR = 3,
  NEARLY_SOLID = 252,
  RIM_REACH = 2, // pixels from the soft edge of a cut-out to what lies on either side
};

typedef struct {
  int left, right, bottom, top; // inclusive
} Area;

typedef struct {
  uint64_t sums[3], weight;
} Blend;

bool image_fits(int64_t width, int64_t height, size_t memory, Error *error) {
  if (width < 1 || height < 1 || width > IMAGE_LARGEST_SIDE || height > IMAGE_LARGEST_SIDE)
    return error_set(error, FAULT_SCENE,
                     "a picture may have 1 to %d pixels a side, not %" PRId64 "x%" PRId64,
                     IMAGE_LARGEST_SIDE, width, height);
  size_t size = (size_t)(width * height) * CHANNELS;
  if (size > memory)
    return error_set(
        error, FAULT_SCENE,
        "out of memory: a picture of %" PRId64 "x%" PRId64 " needs %zu MiB, and %zu are left%s",
        width, height, (size + MEBIBYTE - 1) / MEBIBYTE, memory / MEBIBYTE, SEE_OPTION("--memory"));
  return true;
}

static Image *create(int64_t width, int64_t height, size_t planes, size_t memory, Error *error) {
  if (!image_fits(width, height, memory / planes, error)) return NULL;
  size_t size = (size_t)(width * height) * CHANNELS;
  Image *image = memory_require(NULL, sizeof *image + planes * size, error);
  if (!image) return NULL;
  *image = (Image){.references = 1, .width = (int)width, .height = (int)height};
  if (planes > 1) image->radiance = (Radiance *)(image->pixels + size);
  return image;
}

Image *image_create(int64_t width, int64_t height, size_t memory, Error *error) {
  return create(width, height, 1, memory, error);
}

Image *image_create_with_radiance(int64_t width, int64_t height, size_t memory, Error *error) {
  return create(width, height, 2, memory, error);
}

// ldexpf would take most of the time that a sky needs.
vec3s radiance_unpack(Radiance radiance) {
  const uint8_t *parts = radiance.parts;
  enum { LEAST = 64, MOST = 160 }; // far beyond any real light, and safe to add up
  if (parts[3] < LEAST) return glms_vec3_zero();
  union {
    uint32_t bits;
    float value;
  } scale = {(uint32_t)((parts[3] < MOST ? parts[3] : MOST) - 128 - 8 + 127) << 23};
  return glms_vec3_scale(VEC3(parts[0], parts[1], parts[2]), scale.value);
}

static uint8_t *pixel_at(Image *image, int x, int y) {
  return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * CHANNELS;
}

static Area area_around(const Image *image, int x, int y, int reach) {
  return (Area){x > reach ? x - reach : 0, x + reach < image->width ? x + reach : image->width - 1,
                y > reach ? y - reach : 0,
                y + reach < image->height ? y + reach : image->height - 1};
}

static bool is_opaque(const Image *image) {
  uint8_t common = UINT8_MAX;
  for (size_t i = ALPHA, size = image_size(image); i < size; i += CHANNELS)
    common &= image->pixels[i];
  return common == UINT8_MAX;
}

static bool is_on_rim(Image *image, int x, int y) {
  Area area = area_around(image, x, y, RIM_REACH);
  bool clear = false, solid = false;
  for (int j = area.bottom; j <= area.top; j++) {
    for (int i = area.left; i <= area.right; i++) {
      clear |= pixel_at(image, i, j)[ALPHA] <= NEARLY_CLEAR;
      solid |= pixel_at(image, i, j)[ALPHA] >= NEARLY_SOLID;
    }
  }
  return clear && solid;
}

// A few strays are allowed for, as at the thin tips of a leaf.
static bool is_cut_out(Image *image) {
  size_t solid = 0, partial = 0, strays = 0;
  for (size_t i = ALPHA, size = image_size(image); i < size; i += CHANNELS) {
    solid += image->pixels[i] >= NEARLY_SOLID;
    partial += image->pixels[i] > NEARLY_CLEAR && image->pixels[i] < NEARLY_SOLID;
  }
  if (partial && partial >= solid) return false;
  for (int y = 0; y < image->height; y++) {
    for (int x = 0; x < image->width; x++) {
      uint8_t alpha = pixel_at(image, x, y)[ALPHA];
      if (alpha <= NEARLY_CLEAR || alpha >= NEARLY_SOLID || is_on_rim(image, x, y)) continue;
      if (++strays > partial / 8) return false;
    }
  }
  return true;
}

static Blend blend_of(Image *image, Area area) {
  Blend blend = {0};
  for (int y = area.bottom; y <= area.top; y++) {
    for (int x = area.left; x <= area.right; x++) {
      const uint8_t *pixel = pixel_at(image, x, y);
      for (int i = 0; i < 3; i++) blend.sums[i] += (uint64_t)pixel[i] * pixel[ALPHA];
      blend.weight += pixel[ALPHA];
    }
  }
  return blend;
}

static bool blend_paint(const Blend *blend, uint8_t *pixel) {
  if (!blend->weight) return false;
  for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)(blend->sums[i] / blend->weight);
  return true;
}

// Further out, only black is replaced, for the mipmaps' sake: another colour may have been chosen,
// and it shows when the picture is a material's `texture2`.
static void color_clear_pixels(Image *image) {
  uint8_t mean[3];
  Blend whole = blend_of(image, area_around(image, 0, 0, IMAGE_LARGEST_SIDE));
  if (!blend_paint(&whole, mean)) return;
  for (int y = 0; y < image->height; y++) {
    for (int x = 0; x < image->width; x++) {
      uint8_t *pixel = pixel_at(image, x, y);
      if (pixel[ALPHA]) continue;
      Blend near = blend_of(image, area_around(image, x, y, 1));
      if (!blend_paint(&near, pixel) && !(pixel[0] | pixel[1] | pixel[2]))
        memcpy(pixel, mean, sizeof mean);
    }
  }
}

void image_seal(Image *image) {
  image->alpha = IMAGE_OPAQUE;
  if (!is_opaque(image)) {
    image->alpha = is_cut_out(image) ? IMAGE_CUT_OUT : IMAGE_SEE_THROUGH;
    color_clear_pixels(image);
  }
  image->hash = hash_bytes((uint64_t)image->width, image->pixels, image_memory(image));
}

size_t image_size(const Image *image) {
  return (size_t)image->width * (size_t)image->height * CHANNELS;
}

size_t image_memory(const Image *image) { return image_size(image) * (image->radiance ? 2 : 1); }

Image *image_retain(Image *image) {
  atomic_fetch_add(&image->references, 1);
  return image;
}

void image_release(Image *image) {
  if (image && atomic_fetch_sub(&image->references, 1) == 1) memory_free(image);
}
