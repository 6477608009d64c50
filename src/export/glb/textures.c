#include "export/glb/textures.h"

#include "asset/image/png.h"
#include "base/hash.h"
#include "scene/geometry/rounded_cube.h"

enum {
  MARGIN = 4,       // in pixels, which also covers the first two mipmaps
  FINE_ENOUGH = 512 // pixels a side, for mixing pictures whose pixels do not line up
};

static int clamp_below(int value, int end) {
  if (value < 0) return 0;
  return value < end ? value : end - 1;
}

static int side_of(const Texture *texture, int axis) {
  if (!texture) return 1;
  return axis ? texture->image->height : texture->image->width;
}

static bool pixels_line_up(const Texture *first, const Texture *second) {
  return !first || !second ||
         (first->sampling.filter == second->sampling.filter &&
          side_of(first, 0) == side_of(second, 0) && side_of(first, 1) == side_of(second, 1));
}

static int baked_side(const Texture *first, const Texture *second, int axis) {
  int side = (int)fmax(side_of(first, axis), side_of(second, axis));
  return pixels_line_up(first, second) ? side : (FINE_ENOUGH + side - 1) / side * side;
}

CellLayout cell_layout_for(const Geometry *geometry, const Material *material) {
  vec4s cell = geometry->cells[0];
  CellLayout layout = {0};
  if (geometry->form != FORM_CUBE || (cell.z == 1 && cell.w == 1) ||
      !(material->texture || material->texture2))
    return layout;
  for (int axis = 0; axis < 2; axis++) {
    double count = round(1.0 / cell.raw[2 + axis]);
    double side = ceil(baked_side(material->texture, material->texture2, axis) / count);
    if (count * (side + 2 * MARGIN) > IMAGE_LARGEST_SIDE) return (CellLayout){0};
    layout.counts[axis] = (int)count;
    layout.sides[axis] = (int)side;
  }
  return layout;
}

vec2s cell_layout_uv(const CellLayout *layout, const Geometry *geometry, size_t vertex, vec2s uv) {
  for (int axis = 0; axis < 2 && layout->counts[axis]; axis++) {
    float count = (float)layout->counts[axis], side = (float)layout->sides[axis];
    float cell = roundf(geometry->cells[cube_face_of(geometry, vertex)].raw[axis] * count);
    float inside = (MARGIN + (uv.raw[axis] * count - cell) * side) / (side + 2 * MARGIN);
    uv.raw[axis] = (cell + inside) / count;
  }
  return uv;
}

// The place in the old picture, from 0 to 1, that a pixel of the new one shows.
static float place_of_pixel(const CellLayout *layout, int axis, int pixel, int size) {
  if (!layout->counts[axis]) return ((float)pixel + 0.5F) / (float)size;
  int side = layout->sides[axis], cell = pixel / (side + 2 * MARGIN);
  int inside = clamp_below(pixel % (side + 2 * MARGIN) - MARGIN, side);
  return ((float)cell + ((float)inside + 0.5F) / (float)side) / (float)layout->counts[axis];
}

// For a pixel that is at most one beyond the edge.
static vec4s pixel_at(const Texture *texture, int x, int y) {
  const Image *image = texture->image;
  x = texture->sampling.wrap == WRAP_REPEAT ? (x + image->width) % image->width
                                            : clamp_below(x, image->width);
  y = texture->sampling.wrap_v == WRAP_REPEAT ? (y + image->height) % image->height
                                              : clamp_below(y, image->height);
  const uint8_t *pixel = image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 4;
  return VEC4(pixel[0], pixel[1], pixel[2], pixel[3]);
}

// From 0 to 255.
static vec4s sample(const Texture *texture, float u, float v) {
  if (!texture) return glms_vec4_broadcast(UINT8_MAX);
  float x = u * (float)texture->image->width, y = v * (float)texture->image->height;
  if (texture->sampling.filter == FILTER_NEAREST) return pixel_at(texture, (int)x, (int)y);
  int left = (int)floorf(x - 0.5F), bottom = (int)floorf(y - 0.5F);
  vec4s rows[2];
  for (int i = 0; i < 2; i++)
    rows[i] = glms_vec4_lerp(pixel_at(texture, left, bottom + i),
                             pixel_at(texture, left + 1, bottom + i), x - 0.5F - (float)left);
  return glms_vec4_lerp(rows[0], rows[1], y - 0.5F - (float)bottom);
}

// As surface.frag mixes them: the alpha is the first's alone.
static vec4s baked_pixel(const Layers *layers, int x, int y, const int size[2]) {
  if (!layers->second && !layers->layout.counts[0]) return pixel_at(layers->first, x, y);
  float u = place_of_pixel(&layers->layout, 0, x, size[0]);
  float v = place_of_pixel(&layers->layout, 1, y, size[1]);
  vec4s color = sample(layers->first, u, v);
  if (!layers->second) return color;
  return glms_vec4(glms_vec3(glms_vec4_lerp(color, sample(layers->second, u, v), layers->mix)),
                   color.w);
}

static bool bake(const Layers *layers, Bytes *png) {
  const CellLayout *layout = &layers->layout;
  int size[2], channels = layers->first && layers->first->image->alpha != IMAGE_OPAQUE ? 4 : 3;
  for (int axis = 0; axis < 2; axis++)
    size[axis] = layout->counts[axis] ? layout->counts[axis] * (layout->sides[axis] + 2 * MARGIN)
                                      : baked_side(layers->first, layers->second, axis);
  uint8_t *pixels = memory_zeroed(NULL, (size_t)size[0] * (size_t)size[1] * (size_t)channels);
  uint8_t *out = pixels;
  for (int y = size[1] - 1; pixels && y >= 0; y--) {
    for (int x = 0; x < size[0]; x++) {
      vec4s color = baked_pixel(layers, x, y, size);
      for (int i = 0; i < channels; i++) *out++ = (uint8_t)lrintf(color.raw[i]);
    }
  }
  bool done = pixels && png_encode(pixels, size[0], size[1], channels, png, &(Error){0});
  memory_free(pixels);
  return done;
}

static uint64_t hash_sampling(uint64_t seed, Sampling sampling) {
  const uint32_t fields[] = {sampling.filter, sampling.wrap, sampling.wrap_v, sampling.mipmaps};
  return hash_bytes(seed, fields, sizeof fields);
}

static uint64_t image_key(const Layers *layers) {
  const Texture *first = layers->first, *second = layers->second;
  if (!second && !layers->layout.counts[0]) return first->image->hash;
  const uint64_t parts[] = {first ? hash_sampling(first->image->hash, first->sampling) : 0,
                            second ? hash_sampling(second->image->hash, second->sampling) : 0,
                            second ? (uint64_t)lrintf(layers->mix * UINT8_MAX) : 0,
                            hash_bytes(0, &layers->layout, sizeof layers->layout)};
  return hash_bytes(0, parts, sizeof parts);
}

static long image_for(GlbWriter *writer, const Layers *layers) {
  uint64_t key = image_key(layers);
  long index = glb_find(writer, LIST_IMAGES, key);
  if (index != GLB_NONE) return index;
  Bytes png = {0};
  writer->failed |= !bake(layers, &png);
  long view = glb_add_view(writer, png.items, png.count, GLB_FOR_PICTURE);
  array_free(&png);
  text_add(glb_begin(writer, LIST_IMAGES, key, &index),
           "\"bufferView\":%ld,\"mimeType\":\"image/png\"}", view);
  return index;
}

static long sampler_for(GlbWriter *writer, Sampling sampling) {
  // OpenGL's numbers. The second filter of each pair has mipmaps.
  static const int FILTERS[2][2] = {
      [FILTER_LINEAR] = {9729, 9987}, [FILTER_NEAREST] = {9728, 9986}};
  static const int WRAPS[] = {[WRAP_REPEAT] = 10497, [WRAP_CLAMP] = 33071, [WRAP_MIRROR] = 33648};
  uint64_t key = hash_sampling(0, sampling);
  long index = glb_find(writer, LIST_SAMPLERS, key);
  if (index == GLB_NONE)
    text_add(glb_begin(writer, LIST_SAMPLERS, key, &index),
             "\"magFilter\":%d,\"minFilter\":%d,\"wrapS\":%d,\"wrapT\":%d}",
             FILTERS[sampling.filter][false], FILTERS[sampling.filter][sampling.mipmaps],
             WRAPS[sampling.wrap], WRAPS[sampling.wrap_v]);
  return index;
}

long glb_texture(GlbWriter *writer, Layers layers) {
  if (!layers.first && !layers.second) return GLB_NONE;
  Sampling sampling = (layers.first ? layers.first : layers.second)->sampling;
  if (layers.second && layers.second->sampling.filter == FILTER_LINEAR)
    sampling.filter = FILTER_LINEAR;
  const long parts[] = {image_for(writer, &layers), sampler_for(writer, sampling)};
  uint64_t key = hash_bytes(0, parts, sizeof parts);
  long index = glb_find(writer, LIST_TEXTURES, key);
  if (index == GLB_NONE)
    text_add(glb_begin(writer, LIST_TEXTURES, key, &index), "\"source\":%ld,\"sampler\":%ld}",
             parts[0], parts[1]);
  return index;
}
