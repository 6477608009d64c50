#include "asset/model/gltf/material.h"

#include <string.h>

enum { NEAREST = 9728, LINEAR = 9729, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

static const GltfMaterial DEFAULT = {
    .color = {1, 1, 1, 1},
    .color_texture = {.texture = -1, .mapping.scale = {1, 1}},
    .metallic = 1,
    .roughness = 1,
    .normal_scale = 1,
    .occlusion_strength = 1,
    .emissive_texture.texture = -1,
    .normal_texture.texture = -1,
    .metallic_roughness_texture.texture = -1,
    .occlusion_texture.texture = -1,
    .alpha_mode = "OPAQUE",
};

static Wrap wrap_of(int code) {
  if (code == CLAMP_TO_EDGE) return WRAP_CLAMP;
  return code == MIRRORED_REPEAT ? WRAP_MIRROR : WRAP_REPEAT;
}

static bool load_texture(Gltf *gltf, int index, bool opaque, Image **image, Sampling *sampling,
                         Error *error) {
  const GltfDocument *document = &gltf->document;
  *sampling = SAMPLING_DEFAULT;
  if (index < 0) return true;
  if (!gltf_check_index(index, document->textures.count, "texture", error)) return false;
  GltfTexture texture = document->textures.items[index];
  if (texture.sampler >= 0) {
    if (!gltf_check_index(texture.sampler, document->samplers.count, "sampler", error))
      return false;
    GltfSampler sampler = document->samplers.items[texture.sampler];
    *sampling =
        (Sampling){.filter = sampler.mag_filter == NEAREST ? FILTER_NEAREST : FILTER_LINEAR,
                   .wrap = wrap_of(sampler.wrap_u),
                   .wrap_v = wrap_of(sampler.wrap_v),
                   .mipmaps = sampler.min_filter != NEAREST && sampler.min_filter != LINEAR};
  }
  if (texture.image >= 0) return gltf_image(gltf, texture.image, opaque, image, error);
  import_notice(gltf->import, gltf->import->path, 0,
                "texture %d is left out, since it has no PNG, JPEG or WebP picture", index);
  return true;
}

static bool is_masked(const GltfMaterial *given) {
  return !strcmp(given->alpha_mode, "MASK") && given->alpha_cutoff > 0;
}

static bool is_blended(const GltfMaterial *given) { return !strcmp(given->alpha_mode, "BLEND"); }

static bool emits(const GltfMaterial *given) {
  return !given->unlit && given->emissive[0] + given->emissive[1] + given->emissive[2] > 0;
}

// NULL if the material has no use for that map.
static const GltfTextureUse *map_use(const GltfMaterial *given, MapKind map) {
  const GltfTextureUse *const uses[MAP_COUNT] = {&given->emissive_texture, &given->normal_texture,
                                                 &given->metallic_roughness_texture,
                                                 &given->occlusion_texture};
  bool is_used = map == MAP_EMISSIVE ? emits(given) : !given->unlit;
  return is_used && uses[map]->texture >= 0 ? uses[map] : NULL;
}

// A model is still worth showing without one of the maps for the studio look.
static bool load_maps(Gltf *gltf, const GltfMaterial *given, ModelMap maps[MAP_COUNT],
                      Error *error) {
  ModelContent content = gltf->import->content;
  for (MapKind map = content == MODEL_FINISH ? MAP_NORMAL : 0; map < MAP_COUNT; map++) {
    const GltfTextureUse *use = map_use(given, map);
    if (!use) continue;
    if (map != MAP_EMISSIVE && content == MODEL_UNFINISHED)
      maps[map].is_deferred = true;
    else if (map != MAP_EMISSIVE && (size_t)use->texture >= gltf->document.textures.count)
      import_notice(gltf->import, gltf->import->path, 0,
                    "a map is left out, since there is no texture %d", use->texture);
    else if (!load_texture(gltf, use->texture, true, &maps[map].image, &maps[map].sampling, error))
      return false;
  }
  return true;
}

static Color color_of(const float linear[3], float most) {
  return (Color){linear_to_srgb(fminf(linear[0], most)), linear_to_srgb(fminf(linear[1], most)),
                 linear_to_srgb(fminf(linear[2], most)), 1};
}

// Alpha stands in for transmission. Tinted and frosted glass keep more of it, so that they look so,
// and clear glass what it needs for its reflections.
static float clearness_of(const GltfMaterial *given) {
  if (given->unlit) return 0;
  bool has_map = given->metallic_roughness_texture.texture >= 0;
  float metallic = has_map ? 0 : unit_clamp(given->metallic);
  float roughness = has_map ? 0 : unit_clamp(given->roughness);
  float passed = unit_clamp((given->color[0] + given->color[1] + given->color[2]) / 3);
  return 0.9F * unit_clamp(given->transmission) * passed * (1 - metallic) * (1 - roughness / 2);
}

static bool add_material(Gltf *gltf, const GltfMaterial *given, size_t *index, Error *error) {
  ModelMaterial material = {
      .color = color_of(given->color, 1),
      .unlit = given->unlit,
      .one_sided = !given->double_sided,
      .metallic = unit_clamp(given->metallic),
      .roughness = unit_clamp(given->roughness),
      .normal_scale = fminf(fmaxf(given->normal_scale, -1e3F), 1e3F),
      .occlusion_strength = unit_clamp(given->occlusion_strength),
      .finish = given == &DEFAULT ? 0 : (size_t)(given - gltf->document.materials.items),
      .clearness = clearness_of(given),
  };
  float alpha = unit_clamp(given->color[3]);
  if (is_blended(given)) {
    material.alpha_mode = ALPHA_BLEND;
    material.color.a = alpha;
  } else if (is_masked(given)) {
    material.alpha_mode = ALPHA_MASK;
    material.alpha_cutoff = given->alpha_cutoff > alpha ? 2 : given->alpha_cutoff / alpha;
  }
  if (!load_texture(gltf, given->color_texture.texture, !is_blended(given) && !is_masked(given),
                    &material.image, &material.sampling, error))
    return false;
  if (!load_maps(gltf, given, material.maps, error)) return false;
  // Without its picture, the whole surface would glow.
  if (emits(given) && (!map_use(given, MAP_EMISSIVE) || material.maps[MAP_EMISSIVE].image))
    material.emissive = color_of(given->emissive, 1e6F);
  return import_add_material(gltf->import, &material, index, error);
}

bool gltf_add_finish(Gltf *gltf, Error *error) {
  for (size_t i = 0; i < gltf->document.materials.count; i++) {
    ModelMaterial material = {0};
    if (!load_maps(gltf, &gltf->document.materials.items[i], material.maps, error) ||
        !import_add_material(gltf->import, &material, &(size_t){0}, error))
      return false;
  }
  return true;
}

static bool mappings_equal(const GltfMapping *a, const GltfMapping *b) {
  return a->set == b->set && a->rotation == b->rotation && a->offset[0] == b->offset[0] &&
         a->offset[1] == b->offset[1] && a->scale[0] == b->scale[0] && a->scale[1] == b->scale[1];
}

bool gltf_surface(Gltf *gltf, int index, GltfSurface *surface, Error *error) {
  size_t count = gltf->document.materials.count;
  if (index >= 0 && !gltf_check_index(index, count, "material", error)) return false;
  const GltfMaterial *given = index < 0 ? &DEFAULT : &gltf->document.materials.items[index];
  size_t *number = &gltf->material_numbers[index < 0 ? count : (size_t)index];
  if (!*number) {
    if (!add_material(gltf, given, number, error)) return false;
    ++*number;
  }
  *surface = (GltfSurface){.material = *number - 1,
                           .mapping = given->color_texture.mapping,
                           .uses_tangents = map_use(given, MAP_NORMAL),
                           .uses_alpha = is_blended(given) || is_masked(given)};
  for (MapKind map = 0; map < MAP_COUNT; map++) {
    const GltfTextureUse *use = map_use(given, map);
    if (use && !mappings_equal(&surface->mapping, &use->mapping))
      surface->map_mappings[map] = &use->mapping;
  }
  return true;
}
