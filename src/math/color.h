// Colours. Values are used as written, with no gamma step.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "math/matrix.h"

typedef struct {
  float r, g, b, a; // 0 to 1
} Color;

#define COLOR_WHITE ((Color){1, 1, 1, 1})
#define COLOR_BLACK ((Color){0, 0, 0, 1})

// "#rgb", "#rgba", "#rrggbb", "#rrggbbaa" or a CSS name, in any letter case. An unknown name fails
// with a suggestion.
bool color_parse(const char *text, Color *color, Error *error);

// Any hue in degrees; saturation and value from 0 to 1.
Color color_from_hsv(double hue, double saturation, double value);

// Between a part of a colour as it is written, which is sRGB, and an amount of light.
float srgb_to_linear(float written);
float linear_to_srgb(float light);
vec3s color_to_linear(Color color);

static inline bool color_equal(Color a, Color b) {
  return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

static inline Color color_product(Color a, Color b) {
  return (Color){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

static inline Color color_unpacked(uint32_t rgba) {
  return (Color){(float)(rgba >> 24) / 255, (float)(rgba >> 16 & 0xFF) / 255,
                 (float)(rgba >> 8 & 0xFF) / 255, (float)(rgba & 0xFF) / 255};
}

static inline void color_to_bytes(Color color, uint8_t bytes[4]) {
  const float parts[4] = {color.r, color.g, color.b, color.a};
  for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)lrintf(parts[i] * 255);
}

// As 0xRRGGBBAA.
static inline uint32_t color_packed(Color color) {
  uint8_t bytes[4];
  color_to_bytes(color, bytes);
  return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

typedef struct {
  char text[sizeof "#rrggbbaa"];
} ColorCode;

// Without the alpha if that is full.
ColorCode color_code(uint32_t rgba);
