#include "scene/material/sky_sun.h"

enum { LEAST_WIDTH = 128 }; // or a pixel is about as large as the disc

// Radii, in radians. What is still bright between the two is too wide to be a sun.
static const float DISC = 0.09F, SURROUNDINGS = 0.16F;
static const float LEAST_SHARE = 0.15F; // of what the whole sky gives a surface on average

static float height_of(const Image *image, int y) {
  return GLM_PIf * (((float)y + 0.5F) / (float)image->height - 0.5F);
}

static vec3s direction_of(const Image *image, int x, int y) {
  float height = height_of(image, y);
  float turn = 2 * GLM_PIf * (((float)x + 0.5F) / (float)image->width - 0.5F);
  return VEC3(cosf(height) * sinf(turn), sinf(height), -cosf(height) * cosf(turn));
}

// The solid angle of each pixel in a row.
static float area_of(const Image *image, int y) {
  return cosf(height_of(image, y)) * 2 * GLM_PIf * GLM_PIf / (float)(image->width * image->height);
}

static vec3s light_at(const Image *image, int x, int y) {
  return radiance_unpack(image->radiance[y * image->width + x]);
}

// Points `sun` at the brightest pixel, and gives the sky's mean brightness.
static float find_brightest(SkySun *sun, const Image *image) {
  float total = 0;
  int brightest = 0;
  for (int y = 0; y < image->height; y++) {
    float row = 0;
    for (int x = 0; x < image->width; x++) {
      float peak = glms_vec3_max(light_at(image, x, y));
      row += peak;
      if (peak <= sun->peak) continue;
      sun->peak = peak;
      brightest = y * image->width + x;
    }
    total += row * area_of(image, y);
  }
  sun->toward = direction_of(image, brightest % image->width, brightest / image->width);
  return total / (4 * GLM_PIf);
}

static bool is_near_row(const SkySun *sun, const Image *image, int y) {
  return fabsf(height_of(image, y) - asinf(sun->toward.y)) < SURROUNDINGS;
}

static void find_ceiling(SkySun *sun, const Image *image) {
  for (int y = 0; y < image->height; y++) {
    for (int x = 0, end = is_near_row(sun, image, y) ? image->width : 0; x < end; x++) {
      vec3s way = direction_of(image, x, y);
      if (sky_sun_covers(sun, way) && glms_vec3_dot(way, sun->toward) < cosf(DISC))
        sun->ceiling = glms_vec3_maxv(sun->ceiling, light_at(image, x, y));
    }
  }
}

// A disc that the camera clipped has many brightest pixels, so this also finds its middle.
static void sum_excess(SkySun *sun, const Image *image) {
  vec3s middle = glms_vec3_zero();
  for (int y = 0; y < image->height; y++) {
    for (int x = 0, end = is_near_row(sun, image, y) ? image->width : 0; x < end; x++) {
      vec3s excess = glms_vec3_maxv(light_at(image, x, y), sun->ceiling);
      excess = glms_vec3_scale(glms_vec3_sub(excess, sun->ceiling), area_of(image, y) / GLM_PIf);
      vec3s way = direction_of(image, x, y);
      if (!sky_sun_covers(sun, way)) continue;
      sun->light = glms_vec3_add(sun->light, excess);
      middle = glms_vec3_muladds(way, glms_vec3_hadd(excess), middle);
    }
  }
  sun->toward = vector_unit(middle);
}

SkySun sky_sun_find(const Texture *sky) {
  SkySun sun = {0};
  const Image *image = sky->image;
  if (!image->radiance || texture_is_cube_map(sky) || image->width < LEAST_WIDTH) return sun;
  float mean = find_brightest(&sun, image);
  find_ceiling(&sun, image);
  sum_excess(&sun, image);
  sun.exists = glms_vec3_isvalid(sun.light) && glms_vec3_max(sun.light) > LEAST_SHARE * mean;
  return sun.exists ? sun : (SkySun){0};
}

bool sky_sun_covers(const SkySun *sun, vec3s way) {
  return glms_vec3_dot(way, sun->toward) > cosf(SURROUNDINGS);
}
