#include "export/glb/materials.h"

#include "base/hash.h"
#include "scene/batch/batch.h"
#include "scene/geometry/maps.h"

// All that a glTF material says. It has no padding, so that it can be hashed.
typedef struct {
  int64_t texture, maps[MAP_COUNT];
  float color[4], emissive[3];
  float metallic, roughness, normal_scale, occlusion_strength;
  float cutoff; // 0 unless it cuts holes
  int32_t blends, unlit, two_sided, uv_sets[MAP_COUNT], unused;
} Look;

// A picture's holes cannot be cut in what is also see-through, but blending makes them too.
static void choose_alpha(Look *look, Appearance appearance) {
  const Material *material = appearance.material;
  const Geometry *geometry = appearance.mesh->geometry;
  bool is_masked = material->alpha_mode == ALPHA_MASK;
  bool has_holes = look->texture != GLB_NONE && material->texture &&
                   material->texture->image->alpha != IMAGE_OPAQUE;
  look->blends = look->color[3] < 1 || material->blend ||
                 (has_holes && material_blends_texture(material)) ||
                 (geometry->see_through && !is_masked);
  if (look->blends) return;
  if (is_masked && geometry->form == FORM_OPEN)
    look->cutoff = material->alpha_cutoff;
  else if (has_holes)
    look->cutoff = 0.5F;
}

static bool glows(const Material *material) {
  Color color = material->emissive;
  return (color.r + color.g + color.b) * material->glow > 0;
}

static void choose_colors(Look *look, const Material *material, Color tint, bool is_studio) {
  Color color = color_product(tint, material->color), emissive = material->emissive;
  const float base[] = {color.r, color.g, color.b}, glow[] = {emissive.r, emissive.g, emissive.b};
  // glTF's unlit surfaces emit nothing, but in a plain colour it comes to the same.
  float share = look->unlit && look->texture == GLB_NONE && !material->maps[MAP_EMISSIVE] ? 1 : 0;
  for (int i = 0; i < 3; i++) {
    float emitted = is_studio ? srgb_to_linear(glow[i]) * material->glow
                              : srgb_to_linear(fminf(glow[i] * material->glow, 1e6F));
    look->color[i] = is_studio
                         ? fminf(srgb_to_linear(base[i]) + share * emitted, 1)
                         : srgb_to_linear(fminf(base[i] + share * glow[i] * material->glow, 1));
    look->emissive[i] = look->unlit ? 0 : emitted;
  }
  look->color[3] = glm_clamp_zo(color.a);
}

// The plain look has no use for `roughness`, so there the highlight decides unless it was set.
static void choose_finish(Look *look, const Material *material, bool is_studio) {
  bool is_set = material->roughness != 0.5F || material->metallic > 0 ||
                material->maps[MAP_METALLIC_ROUGHNESS];
  look->metallic = material->metallic;
  // The usual match between Blinn's exponent and a microfacet surface.
  look->roughness =
      is_studio || is_set ? material->roughness : powf(2 / (material->shininess + 2), 0.25F);
  look->normal_scale = material->normal_scale;
  look->occlusion_strength = material->occlusion_strength;
}

static void choose_maps(GlbWriter *writer, Look *look, GlbMaterial *result, Appearance appearance) {
  const Material *material = appearance.material;
  const Geometry *geometry = appearance.mesh->geometry;
  int last_set = 0;
  for (MapKind map = 0; map < MAP_COUNT; map++) {
    look->maps[map] = GLB_NONE;
    if (look->unlit || !material->maps[map] || (map == MAP_EMISSIVE && !glows(material))) continue;
    look->maps[map] = glb_texture(writer, (Layers){material->maps[map], .layout = result->layout});
    if (geometry_map_uvs(geometry, map)) look->uv_sets[map] = result->uv_sets[map] = ++last_set;
  }
  result->has_tangents = look->maps[MAP_NORMAL] != GLB_NONE && geometry_tangents(geometry);
}

// `factor` names its number, or is NULL.
static void add_map(TextBuilder *json, const Look *look, MapKind map, const char *name,
                    const char *factor, float value) {
  if (look->maps[map] == GLB_NONE) return;
  text_add(json, ",\"%s\":{\"index\":%ld,\"texCoord\":%d", name, (long)look->maps[map],
           look->uv_sets[map]);
  if (factor) json_add_number(json, factor, value);
  text_add(json, "}");
}

static void add_emission(GlbWriter *writer, TextBuilder *json, const Look *look) {
  vec3s emissive = VEC3(look->emissive[0], look->emissive[1], look->emissive[2]);
  float strength = fmaxf(glms_vec3_max(emissive), 1);
  if (glms_vec3_eq(emissive, 0)) return;
  json_add_numbers(json, "emissiveFactor", glms_vec3_divs(emissive, strength).raw, 3);
  add_map(json, look, MAP_EMISSIVE, "emissiveTexture", NULL, 0);
  if (strength == 1) return;
  text_add(json, ",\"extensions\":{\"KHR_materials_emissive_strength\":{");
  json_add_number(json, "emissiveStrength", strength);
  text_add(json, "}}");
  writer->uses_emissive_strength = true;
}

static long material_for(GlbWriter *writer, const Look *look) {
  uint64_t key = hash_bytes(0, look, sizeof *look);
  long index = glb_find(writer, LIST_MATERIALS, key);
  if (index != GLB_NONE) return index;
  TextBuilder *json = glb_begin(writer, LIST_MATERIALS, key, &index);
  text_add(json, "\"pbrMetallicRoughness\":{");
  json_add_number(json, "metallicFactor", look->metallic);
  json_add_numbers(json, "baseColorFactor", look->color, 4);
  if (look->roughness < 1) json_add_number(json, "roughnessFactor", look->roughness);
  if (look->texture != GLB_NONE)
    text_add(json, ",\"baseColorTexture\":{\"index\":%ld}", (long)look->texture);
  add_map(json, look, MAP_METALLIC_ROUGHNESS, "metallicRoughnessTexture", NULL, 0);
  text_add(json, "}");
  add_map(json, look, MAP_NORMAL, "normalTexture", "scale", look->normal_scale);
  add_map(json, look, MAP_OCCLUSION, "occlusionTexture", "strength", look->occlusion_strength);
  if (look->blends) text_add(json, ",\"alphaMode\":\"BLEND\"");
  if (look->cutoff > 0) {
    text_add(json, ",\"alphaMode\":\"MASK\"");
    json_add_number(json, "alphaCutoff", look->cutoff);
  }
  if (look->two_sided) text_add(json, ",\"doubleSided\":true");
  add_emission(writer, json, look);
  if (look->unlit) text_add(json, ",\"extensions\":{\"KHR_materials_unlit\":{}}");
  writer->uses_unlit |= look->unlit;
  text_add(json, "}");
  return index;
}

static void note_losses(GlbWriter *writer, const Material *material, const Look *look,
                        SourceLine source) {
  const Texture *first = material->texture, *second = material->texture2;
  if (look->unlit && glows(material) && (look->texture != GLB_NONE || material->maps[MAP_EMISSIVE]))
    glb_note_loss(writer, LOSS_UNLIT_GLOW, source);
  if (first && second && material->mix > 0 &&
      (first->sampling.wrap != second->sampling.wrap ||
       first->sampling.wrap_v != second->sampling.wrap_v))
    glb_note_loss(writer, LOSS_SECOND_WRAP, source);
}

GlbMaterial glb_material(GlbWriter *writer, NodeIndex node, MeshPart part) {
  const NodeDetail *detail = &writer->scene->details.items[node];
  Appearance appearance = writer->scene->nodes.items[node].batch->appearance;
  const Geometry *geometry = appearance.mesh->geometry;
  const Material *material = appearance.material;
  // A wireframe shows only its colour.
  const Material wires = {.color = material->color, .roughness = 1};
  if (part == PART_EDGES) material = &wires;

  GlbMaterial result = {.layout = cell_layout_for(geometry, material)};
  Layers layers = {material->texture, material->mix > 0 ? material->texture2 : NULL, material->mix,
                   result.layout};
  Look look = {
      .texture = glb_texture(writer, layers),
      .unlit = material->unlit || part != PART_TRIANGLES,
      .two_sided = part == PART_TRIANGLES && material->cull != CULL_FRONT &&
                   appearance_is_two_sided(writer->scene, appearance),
  };
  bool is_studio = writer->scene->settings.look == LOOK_STUDIO;
  choose_maps(writer, &look, &result, appearance);
  choose_finish(&look, material, is_studio);
  choose_colors(&look, material, node_color(writer->scene, node), is_studio);
  choose_alpha(&look, appearance);
  note_losses(writer, material, &look, detail->source);
  result.index = material_for(writer, &look);
  result.has_picture = look.texture != GLB_NONE;
  return result;
}
