#include "asset/model/obj/material.h"

#include <string.h>

enum { CHANNELS = 4, ALPHA = 3, LARGEST_TILED_SIDE = 4096 };

static const ObjMapping PLAIN = {.scale = {{1, 1}}};

// A picture, and how it lies on the mesh.
typedef struct {
  Image *image; // may be NULL
  ObjMapping mapping;
  bool clamped;
} Layer;

static bool mappings_equal(ObjMapping a, ObjMapping b) {
  return glms_vec2_eqv(a.scale, b.scale) && glms_vec2_eqv(a.offset, b.offset);
}

static bool load_layer(Import *import, const ObjMap *map, const ObjMaterialSource *source,
                       ObjMapKind kind, Layer *layer, Error *error) {
  *layer = (Layer){.mapping = PLAIN};
  if (!map->name[0]) return true;
  FileReference reference = {map->name, source->path, true};
  // Only map_d makes a surface see-through.
  if (!import_find_picture(import, reference, source->map_lines[kind], kind != OBJ_OPACITY_MAP,
                           &layer->image, error))
    return false;
  layer->mapping =
      (ObjMapping){{{map->scale[0], map->scale[1]}}, {{map->offset[0], map->offset[1]}}};
  layer->clamped = map->clamped;
  return true;
}

static Sampling sampling_of(const Layer *layer) {
  Sampling sampling = SAMPLING_DEFAULT;
  if (layer->clamped) sampling.wrap = sampling.wrap_v = WRAP_CLAMP;
  return sampling;
}

static size_t nearest_of(float place, int size, bool clamped) {
  float within = unit_clamp(clamped ? place : place - floorf(place));
  return (size_t)fminf(within * (float)size, (float)size - 1);
}

static const uint8_t *sample(const Layer *layer, vec2s uv) {
  static const uint8_t WHITE[CHANNELS] = {255, 255, 255, 255};
  const Image *image = layer->image;
  if (!image) return WHITE;
  uv = obj_map_uv(layer->mapping, uv);
  size_t x = nearest_of(uv.x, image->width, layer->clamped);
  size_t y = nearest_of(uv.y, image->height, layer->clamped);
  return image->pixels + (y * (size_t)image->width + x) * CHANNELS;
}

static uint8_t opacity_of(const uint8_t *pixel, char channel) {
  switch (channel) {
  case 'r': return pixel[0];
  case 'g': return pixel[1];
  case 'b': return pixel[2];
  case 'm': return pixel[ALPHA];
  default: return (uint8_t)((77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2]) >> 8);
  }
}

// Enough pixels for all the layer's tiles between 0 and 1.
static float side_for(const Layer *layer, int axis) {
  if (!layer->image) return 1;
  float side = (float)(axis ? layer->image->height : layer->image->width);
  float tiled = side * fabsf(layer->mapping.scale.raw[axis]);
  return fmaxf(side, fminf(tiled, LARGEST_TILED_SIDE));
}

// Gives `color` a new image, with one reference, whose alpha comes from `mask`. Two that lie
// differently are both laid out from 0 to 1, and repeat from there.
static bool merge(Import *import, Layer *color, Layer mask, char channel, Error *error) {
  Layer paint = *color;
  if (!paint.image) *color = mask;
  if (!paint.image || mappings_equal(paint.mapping, mask.mapping))
    paint.mapping = mask.mapping = PLAIN;
  else
    color->mapping = PLAIN;
  int width = (int)fmaxf(side_for(&paint, 0), side_for(&mask, 0));
  int height = (int)fmaxf(side_for(&paint, 1), side_for(&mask, 1));
  if (!import_continue(import, (size_t)width * (size_t)height, error)) return false;
  color->image = image_create(width, height, budget_left(&import->kept), error);
  if (!color->image) return false;
  uint8_t *out = color->image->pixels;
  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++, out += CHANNELS) {
      vec2s uv = {{((float)x + 0.5F) / (float)width, ((float)y + 0.5F) / (float)height}};
      memcpy(out, sample(&paint, uv), ALPHA);
      out[ALPHA] = opacity_of(sample(&mask, uv), channel);
    }
  }
  image_seal(color->image);
  return true;
}

// Leaves `color` with one reference to its image.
static bool apply_mask(Import *import, const ObjMaterial *given, Layer *color, const Layer *mask,
                       Error *error) {
  char channel = given->opacity_map.channel;
  // Blender names the colour's own picture, to mean whatever alpha that has.
  bool is_own_alpha = channel == 'm' && !strcmp(given->color_map.name, given->opacity_map.name) &&
                      mappings_equal(color->mapping, mask->mapping);
  if (mask->image && !is_own_alpha) {
    if (channel == 'm' && mask->image->alpha == IMAGE_OPAQUE) channel = 'l';
    return merge(import, color, *mask, channel, error);
  }
  if (mask->image) color->image = mask->image;
  if (color->image) image_retain(color->image);
  return true;
}

// Exporters write black beside a picture that is meant to show as it is.
static Color color_of(const float parts[3], float alpha, bool has_picture) {
  Color color = {unit_clamp(parts[0]), unit_clamp(parts[1]), unit_clamp(parts[2]), alpha};
  return has_picture && color.r + color.g + color.b == 0 ? (Color){1, 1, 1, alpha} : color;
}

bool obj_look_create(Import *import, const ObjMaterial *given, const ObjMaterialSource *source,
                     ObjLook *look, Error *error) {
  Layer color, emissive, mask;
  if (!load_layer(import, &given->color_map, source, OBJ_COLOR_MAP, &color, error) ||
      !load_layer(import, &given->emissive_map, source, OBJ_EMISSIVE_MAP, &emissive, error) ||
      !load_layer(import, &given->opacity_map, source, OBJ_OPACITY_MAP, &mask, error) ||
      !apply_mask(import, given, &color, &mask, error))
    return false;
  ModelMaterial material = {
      .color = color_of(given->color, unit_clamp(given->opacity), given->color_map.name[0]),
      .image = color.image,
      .sampling = sampling_of(&color),
      .maps[MAP_EMISSIVE] = {emissive.image, .sampling = sampling_of(&emissive)},
      .metallic = unit_clamp(given->metallic),
      .roughness = unit_clamp(given->roughness),
      .normal_scale = 1,
      .occlusion_strength = 1,
  };
  // Without its picture, the whole surface would glow.
  if (emissive.image || !given->emissive_map.name[0])
    material.emissive = color_of(given->emissive, 1, emissive.image);
  look->mapping = color.mapping;
  look->emissive_mapping = emissive.mapping;
  look->has_emissive_mapping = emissive.image && !mappings_equal(color.mapping, emissive.mapping);
  bool added = import_add_material(import, &material, &look->material, error);
  image_release(color.image);
  return added;
}
