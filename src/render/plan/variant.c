#include "render/plan/variant.h"

#include "scene/batch/batch.h"
#include "scene/geometry/maps.h"

static Features shape_features(const Viewpoint *viewpoint, const Draw *draw, Topology topology) {
  const Batch *batch = draw->batch;
  const Geometry *geometry = batch->appearance.mesh->geometry;
  Features features = draw->space == SPACE_MIXED ? FEATURE_MANY_SPACES : 0;
  if (geometry->linear_colors && !viewpoint->shadows_only) features |= FEATURE_LINEAR_COLORS;
  if (geometry->rounded) features |= FEATURE_ROUND;
  if (topology != TOPOLOGY_TRIANGLES)
    return features | (topology == TOPOLOGY_POINTS ? FEATURE_POINTS : FEATURE_LINES);
  if (geometry->form == FORM_SOLID) features |= FEATURE_SOLID;
  if (geometry->form == FORM_OPEN && !viewpoint->casters &&
      !appearance_is_two_sided(viewpoint->scene, batch->appearance))
    features |= FEATURE_ONE_SIDED;
  if (geometry->form != FORM_SOLID && !draw->geometry->rounded &&
      batch->appearance.material->cull == CULL_FRONT && !draw->node)
    features |= FEATURE_ONE_SIDED;
  if (geometry->form != FORM_CUBE) return features;
  if (geometry->cells[0].z < 1 || geometry->cells[0].w < 1) features |= FEATURE_ATLAS;
  if (draw->geometry->rounded) return features | FEATURE_SOLID;
  if (appearance_is_two_sided(viewpoint->scene, batch->appearance)) return features;
  if (batch_is_displaced(batch)) return features | FEATURE_ONE_SIDED;
  return features | FEATURE_CUBES | (draw->all_white ? FEATURE_TINT_ONLY : 0);
}

// Of a lit surface.
static Features studio_features(Appearance appearance) {
  Texture *const *maps = appearance.material->maps;
  bool has_tangents = maps[MAP_NORMAL] && geometry_tangents(appearance.mesh->geometry);
  return (maps[MAP_NORMAL] ? FEATURE_NORMAL_MAP : 0) | (has_tangents ? FEATURE_TANGENTS : 0) |
         (maps[MAP_METALLIC_ROUGHNESS] ? FEATURE_METALLIC_ROUGHNESS_MAP : 0) |
         (maps[MAP_OCCLUSION] ? FEATURE_OCCLUSION_MAP : 0) |
         (appearance_is_see_through(appearance) ? FEATURE_SEE_THROUGH : 0);
}

// If not, the map shows what is behind it.
static bool is_in_occlusion_map(Appearance appearance) {
  return !appearance_is_see_through(appearance) && appearance_writes_depth(appearance) &&
         appearance.material->depth_test && !appearance.material->stencil.test;
}

static Features material_features(const Viewpoint *viewpoint, Features light_features,
                                  Appearance appearance, Topology topology) {
  // A wire would show only the rim of a picture, which is often dark or clear.
  if (topology == TOPOLOGY_EDGES) return 0;
  const Material *material = appearance.material;
  const Geometry *geometry = appearance.mesh->geometry;
  Features features = 0;
  if (material->alpha_mode == ALPHA_MASK && topology == TOPOLOGY_TRIANGLES &&
      geometry->form == FORM_OPEN)
    features = FEATURE_MASK | (material->texture ? FEATURE_TEXTURE : 0);
  else if (material->texture && !material_blends_texture(material) &&
           material->texture->image->alpha != IMAGE_OPAQUE)
    features = FEATURE_CUT_OUT | FEATURE_TEXTURE;
  if (material_is_tiled(material) && (features || !viewpoint->shadows_only))
    features |= FEATURE_TILED;
  if (viewpoint->shadows_only) return features;
  features |= features_of_numbers(material);
  if (material->texture) features |= FEATURE_TEXTURE;
  if (material->texture2) features |= FEATURE_TEXTURE2;
  if (material->emissive.r + material->emissive.g + material->emissive.b > 0)
    features |= FEATURE_EMISSIVE;
  if (material->maps[MAP_EMISSIVE]) features |= FEATURE_EMISSIVE_MAP;
  for (MapKind map = 0; map < MAP_COUNT && topology == TOPOLOGY_TRIANGLES; map++)
    if (material->maps[map] && geometry_map_uvs(geometry, map)) features |= FEATURE_MAP_UVS;
  if (material->unlit || !light_features || topology != TOPOLOGY_TRIANGLES) return features;
  if (appearance_is_two_sided(viewpoint->scene, appearance)) features |= FEATURE_TWO_SIDED;
  if (!is_in_occlusion_map(appearance)) light_features &= ~FEATURE_OCCLUSION;
  if (viewpoint->scene->settings.look == LOOK_STUDIO) features |= studio_features(appearance);
  return features | light_features;
}

static Features fog_features(const Material *material) {
  return FEATURE_FOG | (material->blend == BLEND_ADD ? FEATURE_ADDS : 0) |
         (material->blend == BLEND_MULTIPLY ? FEATURE_MULTIPLIES : 0);
}

Variant variant_for(const Viewpoint *viewpoint, Features light_features, const Draw *draw,
                    Topology topology) {
  const Batch *batch = draw->batch;
  const Shader *shader = batch->appearance.material->shader;
  if (viewpoint->shadows_only && shader && !shader->displaces && !shader->discards) shader = NULL;
  bool is_ours = !shader_replaces_shading(shader);
  Features features = shape_features(viewpoint, draw, topology);
  if (batch_is_unbounded(batch)) features &= FEATURE_POINTS;
  if (is_ours)
    features |= material_features(viewpoint, light_features, batch->appearance, topology);
  if (is_ours && !viewpoint->shadows_only && viewpoint->scene->settings.look == LOOK_STUDIO)
    features = (features | FEATURE_STUDIO) & ~(FEATURE_TINT_ONLY | FEATURE_LINEAR_COLORS);
  if (is_ours && !viewpoint->shadows_only && viewpoint->scene->settings.fog.is_on)
    features |= fog_features(batch->appearance.material);
  if (draw->is_tiny && features & FEATURE_CUBES && features & FEATURE_ONE_SHADOW)
    features = (features | FEATURE_PER_FACE) & ~FEATURE_OCCLUSION;
  if (viewpoint->shadows_only && shader_displaces(shader)) features |= FEATURE_DEPTH_ONLY;
  if (viewpoint->casters > CASTERS_SOLID) features |= FEATURE_VEILS;
  return (Variant){features, shader};
}

TextureForm color_form_for(const Scene *scene, const Material *material) {
  bool is_light = scene->settings.look == LOOK_STUDIO && !shader_replaces_shading(material->shader);
  return is_light ? TEXTURE_AS_LIGHT : TEXTURE_AS_WRITTEN;
}
