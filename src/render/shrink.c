#include "render/shrink.h"

#include "math/color.h"

typedef struct {
  float light[UINT8_MAX + 1]; // of each byte
  size_t channels, scale, row_size;
} Shrinker;

// `to` may be where the square starts.
static void average(const Shrinker *shrinker, const uint8_t *square, uint8_t *to) {
  float sums[3] = {0}, weight = 0;
  for (size_t y = 0; y < shrinker->scale; y++) {
    for (size_t x = 0; x < shrinker->scale; x++) {
      const uint8_t *pixel = square + y * shrinker->row_size + x * shrinker->channels;
      float alpha = shrinker->channels == 4 ? (float)pixel[3] : 1;
      for (int i = 0; i < 3; i++) sums[i] += shrinker->light[pixel[i]] * alpha;
      weight += alpha;
    }
  }
  for (int i = 0; i < 3; i++)
    to[i] = weight > 0 ? (uint8_t)lrintf(linear_to_srgb(sums[i] / weight) * UINT8_MAX) : 0;
  if (shrinker->channels == 4)
    to[3] = (uint8_t)lrintf(weight / (float)(shrinker->scale * shrinker->scale));
}

void pixels_shrink(Bytes *pixels, int width, int channels, int scale) {
  Shrinker shrinker = {
      .channels = (size_t)channels, (size_t)scale, (size_t)width * (size_t)channels};
  for (int byte = 0; byte <= UINT8_MAX; byte++)
    shrinker.light[byte] = srgb_to_linear((float)byte / UINT8_MAX);
  uint8_t *first = (uint8_t *)pixels->items, *to = first;
  for (size_t row = 0; row < pixels->count; row += shrinker.scale * shrinker.row_size) {
    for (size_t column = 0; column < shrinker.row_size;
         column += shrinker.scale * shrinker.channels) {
      average(&shrinker, first + row + column, to);
      to += channels;
    }
  }
  pixels->count = (size_t)(to - first);
}
