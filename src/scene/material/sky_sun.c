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

static void find_brightest(SkySunSearch *search, const Image *image, int y) {
  SkySun *sun = &search->sun;
  float row = 0;
  int brightest = -1;
  for (int x = 0; x < image->width; x++) {
    float peak = glms_vec3_max(light_at(image, x, y));
    row += peak;
    if (peak <= sun->peak) continue;
    sun->peak = peak;
    brightest = x;
  }
  if (brightest >= 0) sun->toward = direction_of(image, brightest, y);
  search->mean += row * area_of(image, y) / (4 * GLM_PIf);
}

static bool is_near_row(const SkySun *sun, const Image *image, int y) {
  return fabsf(height_of(image, y) - asinf(sun->toward.y)) < SURROUNDINGS;
}

static void find_ceiling(SkySun *sun, const Image *image, int y) {
  for (int x = 0; x < image->width; x++) {
    vec3s way = direction_of(image, x, y);
    if (sky_sun_covers(sun, way) && glms_vec3_dot(way, sun->toward) < cosf(DISC))
      sun->ceiling = glms_vec3_maxv(sun->ceiling, light_at(image, x, y));
  }
}

// A disc that the camera clipped has many brightest pixels, so this also finds its middle.
static void sum_excess(SkySunSearch *search, const Image *image, int y) {
  SkySun *sun = &search->sun;
  for (int x = 0; x < image->width; x++) {
    vec3s way = direction_of(image, x, y);
    if (!sky_sun_covers(sun, way)) continue;
    vec3s excess = glms_vec3_maxv(light_at(image, x, y), sun->ceiling);
    excess = glms_vec3_scale(glms_vec3_sub(excess, sun->ceiling), area_of(image, y) / GLM_PIf);
    sun->light = glms_vec3_add(sun->light, excess);
    search->middle = glms_vec3_muladds(way, glms_vec3_hadd(excess), search->middle);
  }
}

bool sky_sun_step(SkySunSearch *search, const Texture *sky) {
  const Image *image = sky->image;
  if (!image->radiance || texture_is_cube_map(sky) || image->width < LEAST_WIDTH) return true;
  SkySun *sun = &search->sun;
  int pass = search->rows / image->height, y = search->rows % image->height;
  if (pass == 0) find_brightest(search, image, y);
  if (pass == 1 && is_near_row(sun, image, y)) find_ceiling(sun, image, y);
  if (pass == 2 && is_near_row(sun, image, y)) sum_excess(search, image, y);
  if (++search->rows < 3 * image->height) return false;
  sun->toward = vector_unit(search->middle);
  sun->exists =
      glms_vec3_isvalid(sun->light) && glms_vec3_max(sun->light) > LEAST_SHARE * search->mean;
  if (!sun->exists) *sun = (SkySun){0};
  return true;
}

SkySun sky_sun_find(const Texture *sky) {
  SkySunSearch search = {0};
  while (!sky_sun_step(&search, sky)) continue;
  return search.sun;
}

bool sky_sun_covers(const SkySun *sun, vec3s way) {
  return glms_vec3_dot(way, sun->toward) > cosf(SURROUNDINGS);
}
