// Each texel of a rough level sums the whole sky, in patches that are larger the less the lobe
// changes across them. A patch counts as lying where its light is, so a small, bright sun is
// neither missed nor moved, as it would be by random samples.
#include "scene/material/sky_map.h"

#include "base/memory.h"
#include "math/color.h"

enum {
  HALVED_LEVEL = 1, // is the first one, halved, since its lobe is narrower than a texel
  FINEST_DEPTH = 6, // of the tree of patches: 64 a side
  PANORAMA_WIDTH_PER_SAMPLE = 1400,
  MOST_SAMPLES = 5, // along a texel
};

typedef struct {
  vec3s light;     // times its solid angle
  float area;      // that angle
  vec3s direction; // the mean, weighted by brightness
} Patch;

// Each depth is a cube of patches, twice as wide as the one before.
typedef struct {
  Patch *depths[FINEST_DEPTH + 1];
} PatchTree;

struct SkyFilter {
  SkyMap map;
  SkySunSearch search;
  bool has_searched;
  PatchTree tree;
  float linear[256]; // by an sRGB byte
  int level, row;    // that the next step fills, counted through all the faces
};

// Not of unit length. `x` and `y` are in texels, from the face's corner.
static vec3s sky_cube_direction(int side, int face, float x, float y) {
  float s = 2 * x / (float)side - 1, t = 2 * y / (float)side - 1;
  switch (face) {
  case 0: return VEC3(1, -t, -s);
  case 1: return VEC3(-1, -t, s);
  case 2: return VEC3(s, 1, t);
  case 3: return VEC3(s, -1, -t);
  case 4: return VEC3(s, -t, 1);
  default: return VEC3(-s, -t, -1);
  }
}

static int texel_count(int side) { return CUBE_MAP_FACES * side * side; }

static vec3s texel_direction(int side, int index) {
  int x = index % side, y = index / side % side;
  return sky_cube_direction(side, index / (side * side), (float)x + 0.5F, (float)y + 0.5F);
}

// The texel that covers this one, in a cube that is `times` narrower.
static int coarser_index(int side, int index, int times) {
  return index / side / times * (side / times) + index % side / times;
}

typedef struct {
  const Texture *texture;
  const float *linear;
} Source;

static vec3s light_at(const Source *source, const Image *image, int x, int y) {
  size_t at = (size_t)y * (size_t)image->width + (size_t)x;
  if (image->radiance) return radiance_unpack(image->radiance[at]);
  const uint8_t *pixel = image->pixels + 4 * at;
  return VEC3(source->linear[pixel[0]], source->linear[pixel[1]], source->linear[pixel[2]]);
}

static int clamp_below(int value, int end) {
  return (int)glm_clamp((float)value, 0, (float)end - 1);
}

static vec3s sample(const Source *source, const Image *image, vec2s place, bool wraps) {
  float x = place.x * (float)image->width - 0.5F, y = place.y * (float)image->height - 0.5F;
  int left = (int)(x + 1) - 1, bottom = (int)(y + 1) - 1;
  vec3s columns[2];
  for (int i = 0; i < 2; i++) {
    int column =
        wraps ? (left + i + image->width) % image->width : clamp_below(left + i, image->width);
    columns[i] = glms_vec3_lerp(
        light_at(source, image, column, clamp_below(bottom, image->height)),
        light_at(source, image, column, clamp_below(bottom + 1, image->height)), y - (float)bottom);
  }
  return glms_vec3_lerp(columns[0], columns[1], x - (float)left);
}

static vec2s panorama_place(vec3s toward) {
  float level = sqrtf(toward.x * toward.x + toward.z * toward.z);
  return (vec2s){{0.5F + atan2f(toward.x, -toward.z) / (2 * GLM_PIf),
                  0.5F + atan2f(toward.y, level) / GLM_PIf}};
}

static vec3s sample_sky(const Source *source, int face, float x, float y) {
  const Texture *sky = source->texture;
  if (texture_is_cube_map(sky))
    return sample(source, sky->faces[face], (vec2s){{x / SKY_SIDE, 1 - y / SKY_SIDE}}, false);
  return sample(source, sky->image, panorama_place(sky_cube_direction(SKY_SIDE, face, x, y)), true);
}

static void fill_sharpest(SkyCube *cube, const Source *source, int first, int end) {
  const Texture *sky = source->texture;
  int around = sky->image->width * (texture_is_cube_map(sky) ? 4 : 1);
  int samples = 1 + clamp_below(around / PANORAMA_WIDTH_PER_SAMPLE, MOST_SAMPLES);
  float step = 1 / (float)samples;
  for (int i = first; i < end; i++) {
    int x = i % SKY_SIDE, y = i / SKY_SIDE % SKY_SIDE, face = i / (SKY_SIDE * SKY_SIDE);
    for (int row = 0; row < samples; row++) {
      for (int column = 0; column < samples; column++) {
        vec3s light = sample_sky(source, face, (float)x + ((float)column + 0.5F) * step,
                                 (float)y + ((float)row + 0.5F) * step);
        cube->texels[i] = glms_vec3_muladds(light, step * step, cube->texels[i]);
      }
    }
  }
}

static void remove_sun(SkyCube *cube, const SkySun *sun, int first, int end) {
  for (int i = first; sun->exists && i < end; i++)
    if (sky_sun_covers(sun, glms_vec3_normalize(texel_direction(cube->side, i))))
      cube->texels[i] = glms_vec3_minv(cube->texels[i], sun->ceiling);
}

static void add_halved(SkyCube *cube, const SkyCube *finer, int first, int end) {
  for (int i = first; i < end; i++) {
    vec3s *texel = &cube->texels[coarser_index(finer->side, i, 2)];
    *texel = glms_vec3_muladds(finer->texels[i], 0.25F, *texel);
  }
}

static void patch_add(Patch *sum, Patch part) {
  *sum = (Patch){glms_vec3_add(sum->light, part.light), sum->area + part.area,
                 glms_vec3_add(sum->direction, part.direction)};
}

static void add_to_tree(const PatchTree *tree, const SkyCube *cube, int first, int end) {
  for (int i = first; i < end; i++) {
    vec3s toward = texel_direction(cube->side, i);
    float nearness = 1 / glms_vec3_norm(toward), area = nearness * nearness * nearness;
    float brightness = glms_vec3_hadd(cube->texels[i]) + 1e-6F;
    patch_add(&tree->depths[FINEST_DEPTH][coarser_index(cube->side, i, cube->side >> FINEST_DEPTH)],
              (Patch){glms_vec3_scale(cube->texels[i], area), area,
                      glms_vec3_scale(toward, nearness * area * brightness)});
  }
}

static void finish_tree(const PatchTree *tree) {
  for (int depth = FINEST_DEPTH; depth >= 0; depth--) {
    for (int i = 0; i < texel_count(1 << depth); i++) {
      Patch *patch = &tree->depths[depth][i];
      if (depth > 0) patch_add(&tree->depths[depth - 1][coarser_index(1 << depth, i, 2)], *patch);
      patch->direction = vector_unit(patch->direction);
    }
  }
}

// GGX's reflection of the sky, for an eye straight above the surface.
typedef struct {
  const PatchTree *tree;
  vec3s normal;
  float alpha2;
  int least_depth;
  vec3s light;
  float weight;
} Lobe;

// `row` is counted through all the faces.
// NOLINTNEXTLINE(misc-no-recursion): once for each depth
static void gather(Lobe *lobe, int depth, int row, int column) {
  const Patch *patch = &lobe->tree->depths[depth][(row << depth) + column];
  float cosine = glms_vec3_dot(patch->direction, lobe->normal);
  float spread = (1 - cosine + (1 + cosine) * lobe->alpha2) / 2;
  // About when the patch is wider than half its distance from the middle of the lobe.
  bool is_coarse = depth < lobe->least_depth || spread * (float)(1 << 2 * depth) < 4;
  if (is_coarse && depth < FINEST_DEPTH) {
    for (int i = 0; i < 4; i++) gather(lobe, depth + 1, 2 * row + i / 2, 2 * column + i % 2);
  } else if (cosine > 0) {
    float weight = cosine / (spread * spread);
    lobe->light = glms_vec3_muladds(patch->light, weight, lobe->light);
    lobe->weight += weight * patch->area;
  }
}

static void fill_rough(SkyCube *cube, const PatchTree *tree, float roughness, int first, int end) {
  for (int i = first; i < end; i++) {
    Lobe lobe = {tree, glms_vec3_normalize(texel_direction(cube->side, i)), powf(roughness, 4),
                 .least_depth = roughness > 0.5F ? 3 : 1};
    for (int face = 0; face < CUBE_MAP_FACES; face++) gather(&lobe, 0, face, 0);
    cube->texels[i] = glms_vec3_divs(lobe.light, lobe.weight);
  }
}

static SkyDiffuse diffuse_of(const PatchTree *tree) {
  // Each is its harmonic's squared norm, times the share of that which the cosine lets through.
  static const float WEIGHTS[] = {1, 2, 2, 2, 3.75F, 3.75F, 3.75F, 0.3125F, 0.9375F};
  SkyDiffuse diffuse = {0};
  float area = 0;
  for (int i = 0; i < texel_count(1 << FINEST_DEPTH); i++) {
    const Patch *patch = &tree->depths[FINEST_DEPTH][i];
    float x = patch->direction.x, y = patch->direction.y, z = patch->direction.z;
    float harmonics[] = {1, x, y, z, x * y, y * z, z * x, 3 * z * z - 1, x * x - y * y};
    for (int k = 0; k < SKY_DIFFUSE_TERMS; k++)
      diffuse.terms[k] =
          glms_vec4_muladds(glms_vec4(patch->light, 0), harmonics[k], diffuse.terms[k]);
    area += patch->area;
  }
  for (int k = 0; k < SKY_DIFFUSE_TERMS; k++)
    diffuse.terms[k] = glms_vec4_scale(diffuse.terms[k], WEIGHTS[k] / area);
  return diffuse;
}

static bool allocate(SkyCube *cube, int side, Error *error) {
  *cube = (SkyCube){side, memory_require(NULL, (size_t)texel_count(side) * sizeof(vec3s), error)};
  return cube->texels;
}

SkyFilter *sky_filter_create(Error *error) {
  SkyFilter *filter = memory_require(NULL, sizeof *filter, error);
  if (!filter) return NULL;
  for (int i = 0; i < 256; i++) filter->linear[i] = srgb_to_linear((float)i / 255);
  bool done = true;
  for (int level = 0; level < SKY_LEVELS && done; level++)
    done = allocate(&filter->map.reflected[level], SKY_SIDE >> level, error);
  for (int depth = 0; depth <= FINEST_DEPTH && done; depth++) {
    filter->tree.depths[depth] =
        memory_require(NULL, (size_t)texel_count(1 << depth) * sizeof(Patch), error);
    done = filter->tree.depths[depth];
  }
  if (!done) sky_filter_destroy(filter);
  return done ? filter : NULL;
}

void sky_filter_destroy(SkyFilter *filter) {
  if (!filter) return;
  for (int level = 0; level < SKY_LEVELS; level++) memory_free(filter->map.reflected[level].texels);
  for (int depth = 0; depth <= FINEST_DEPTH; depth++) memory_free(filter->tree.depths[depth]);
  memory_free(filter);
}

static void fill_row(SkyFilter *filter, const Texture *sky) {
  SkyCube *cube = &filter->map.reflected[filter->level];
  int first = filter->row * cube->side, end = first + cube->side;
  if (filter->level > 0) {
    fill_rough(cube, &filter->tree, powf((float)filter->level / (SKY_LEVELS - 1), 2), first, end);
    return;
  }
  fill_sharpest(cube, &(Source){sky, filter->linear}, first, end);
  remove_sun(cube, &filter->map.sun, first, end);
  add_halved(cube + 1, cube, first, end);
  add_to_tree(&filter->tree, cube, first, end);
}

const SkyMap *sky_filter_step(SkyFilter *filter, const Texture *sky) {
  SkyMap *map = &filter->map;
  if (!filter->has_searched) {
    filter->has_searched = sky_sun_step(&filter->search, sky);
    map->sun = filter->search.sun;
  } else if (filter->level == HALVED_LEVEL) {
    finish_tree(&filter->tree);
    map->diffuse = diffuse_of(&filter->tree);
    filter->level++;
  } else if (filter->level < SKY_LEVELS) {
    fill_row(filter, sky);
    filter->row = (filter->row + 1) % (CUBE_MAP_FACES * map->reflected[filter->level].side);
    filter->level += filter->row == 0;
  }
  return filter->level == SKY_LEVELS ? map : NULL;
}
