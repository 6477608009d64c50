#include "scene/material/glow.h"

#include "math/matrix.h"

static float peak_of(Color color) {
  return srgb_to_linear(fmaxf(color.r, fmaxf(color.g, color.b)));
}

bool material_emits_glow(const Material *material, const LightBounds *bounds) {
  return peak_of(material->emissive) * material->glow * bounds->exposure > 1;
}

// It leaves out what is reflected at a grazing angle, or nearly everything could glow.
bool material_reflects_glow(const Material *material, const LightBounds *bounds) {
  if (material->shader) return material->shader->description.is_surface;
  if (material->unlit) return false;
  float diffuse = peak_of(material->color) * (bounds->lights + bounds->sky_diffuse);
  float roughness = material->maps[MAP_METALLIC_ROUGHNESS] ? 0 : material->roughness;
  float sharpness = 0.25F / fmaxf(powf(roughness, 4), 1e-6F); // a highlight over its light
  float sky = fminf(bounds->sky, bounds->sky_diffuse * fmaxf(sharpness, 1));
  float mirrored = glm_lerp(0.04F, 1, material->metallic) * (bounds->lights * sharpness + sky);
  return fmaxf(diffuse, mirrored) > REFLECTED_WHITE;
}
