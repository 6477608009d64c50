#include "render/lighting/shadows.h"

#include <string.h>

#include "base/hash.h"
#include "render/lighting/shadow_views.h"

static bool is_soft(const Scene *scene, const LightRecord *light) {
  return scene->settings.look == LOOK_STUDIO && light->place.w == 0;
}

// A lamp's usual depth is the small difference of two large numbers, which the far corners of a
// large floor round away. So its map is drawn with no far plane, and a z that is constant.
static mat4s as_drawn(mat4s projection) {
  if (projection.m23 == 0) return projection;
  projection.m32 /= 1 - projection.m22;
  projection.m22 = 0;
  return projection;
}

static mat4s to_unit_cube(const MapView *map) {
  mat4s halved = glms_scale_uni(glms_translate_make(glms_vec3_broadcast(0.5F)), 0.5F);
  return glms_mat4_mul(halved, glms_mat4_mul(as_drawn(map->projection), map->view));
}

// A soft sun's maps differ only in where their squares lie.
static void describe_squares(ShadowRecord *shadow, const MapView *maps) {
  mat4s first = maps[0].projection;
  for (int i = 0; i < shadow->map_count; i++) {
    mat4s own = maps[i].projection;
    float scale = own.m00 / first.m00;
    shadow->squares[i] = VEC4((own.m30 + 1 - (first.m30 + 1) * scale) / 2,
                              (own.m31 + 1 - (first.m31 + 1) * scale) / 2, scale,
                              glm_lerp(1, MAP_GROWTH, maps[i].fullness));
  }
}

static int plan_light(const Scene *scene, const Camera *camera, const View *view,
                      const LightRecord *light, MapView *maps) {
  if (light->place.w != 0) return shadow_views_of_lamp(scene, light, maps);
  vec3s toward = glms_vec3(light->place);
  return is_soft(scene, light) ? shadow_views_of_soft_sun(scene, camera, view, toward, maps)
                               : shadow_views_of_sun(scene, camera, toward, maps);
}

// Gives how many maps there are. A light that needs none gives up its slot.
static int plan_maps(const Scene *scene, const Camera *camera, const View *view, Lights *lights,
                     MapView *maps) {
  LightsBlock *block = &lights->block;
  int count = 0, slot = 0;
  for (int i = 0; i < SHADOW_LIGHT_LIMIT && block->casting[i] >= 0; i++) {
    const LightRecord *light = &block->each[block->casting[i]];
    ShadowRecord shadow = {.first_map = count,
                           .map_count = plan_light(scene, camera, view, light, maps + count)};
    if (shadow.map_count == 0) continue;
    if (is_soft(scene, light)) describe_squares(&shadow, maps + count);
    lights->features |= light->place.w != 0 ? FEATURE_LAMP_SHADOWS : FEATURE_SUN_SHADOWS;
    block->casting[slot] = block->casting[i];
    block->shadows[slot++] = shadow;
    count += shadow.map_count;
  }
  if (slot == 1) lights->features |= FEATURE_ONE_SHADOW;
  for (; slot < SHADOW_LIGHT_LIMIT; slot++) block->casting[slot] = -1;
  return count;
}

// How far off a point on the largest thing may be.
static float rounding_in(const Scene *scene) {
  Box box = scene->bounds;
  return FLT_EPSILON * fmaxf(glms_vec3_norm_inf(box.min), glms_vec3_norm_inf(box.max));
}

static uint64_t hash_of_content(const Scene *scene) {
  double time = scene->animated ? scene_pose_time(scene) : 0;
  return hash_bytes(scene_revision(scene), &time, sizeof time);
}

// With veils each map has two layers: the solids' depths with the shade of all veils before them,
// and the depth and shade of the first veil.
static int layers_per_map(const Target *maps) { return maps->shape.has_shades ? 2 : 1; }

static bool draw_map(const Target *maps, NodeRenderer *node_renderer, ScenePass pass, int layer,
                     Error *error) {
  pass.casters = CASTERS_SOLID;
  if (!map_pass_draw_depths(node_renderer, pass, maps, layer, error)) return false;
  if (!maps->shape.has_shades) return true;
  glClearBufferfv(GL_COLOR, 0, (GLfloat[]){1, 1, 1, 1});
  pass.casters = CASTERS_VEIL_SHADES;
  if (!map_pass_draw_depths(node_renderer, pass, maps, layer, error)) return false;
  pass.casters = CASTERS_VEIL_DEPTHS;
  return map_pass_draw_depths(node_renderer, pass, maps, layer + 1, error);
}

static bool draw_maps_of(Shadows *shadows, NodeRenderer *node_renderer, ScenePass pass,
                         LightsBlock *block, int slot, const MapView *maps, Error *error) {
  const ShadowRecord *shadow = &block->shadows[slot];
  for (int level = 0; level < shadow->map_count; level++) {
    int index = shadow->first_map + level;
    const MapView *map = &maps[index];
    bool soft = is_soft(pass.scene, &block->each[block->casting[slot]]);
    mat4s to_map = to_unit_cube(map);
    if (soft) to_map.m32 -= rounding_in(pass.scene) * fabsf(map->projection.m22);
    block->map_rows[index] = glms_mat4_transpose(to_map);
    uint64_t wanted =
        hash_bytes(hash_of_content(pass.scene) + (uint64_t)level, map, offsetof(MapView, fullness));
    if (shadows->shown[index] == wanted) continue;
    shadows->shown[index] = 0;
    pass.view = map->view;
    pass.projection = as_drawn(map->projection);
    pass.culling = &map->projection;
    int layers = layers_per_map(&shadows->maps);
    PenumbraSource source = {&shadows->maps, index * layers, layers, map->projection, level, slot};
    if (!draw_map(&shadows->maps, node_renderer, pass, source.layer, error) ||
        (soft && !penumbras_find(&shadows->penumbras, node_renderer, &source, error)))
      return false;
    if (!node_renderer->interrupted) shadows->shown[index] = wanted;
  }
  return true;
}

bool shadows_draw(Shadows *shadows, NodeRenderer *node_renderer, const ScenePass *pass,
                  const Camera *camera, const View *view, Lights *lights, Error *error) {
  MapView maps[SHADOW_MAP_LIMIT];
  int count = plan_maps(pass->scene, camera, view, lights, maps);
  if (count == 0 && shadows->maps.texture) shadows_free(shadows);
  bool has_veils = count > 0 && plan_has_veils(pass->scene);
  TargetShape shape = {SHADOW_MAP_SIZE, SHADOW_MAP_SIZE,
                       .depth_layers = has_veils ? 2 * count : count, .has_shades = has_veils};
  if (shape.depth_layers > shadows->maps.shape.depth_layers ||
      has_veils != shadows->maps.shape.has_shades) {
    shadows_forget(shadows);
    if (!target_reshape(&shadows->maps, shape, error)) return false;
  }
  for (int slot = 0; slot < SHADOW_LIGHT_LIMIT && lights->block.casting[slot] >= 0; slot++)
    if (!draw_maps_of(shadows, node_renderer, *pass, &lights->block, slot, maps, error))
      return false;
  lights->shadow_maps = shadows->maps.texture;
  lights->shades = shadows->maps.shades;
  if (has_veils) lights->features |= FEATURE_VEILS;
  lights->penumbras = shadows->penumbras.reach.texture;
  return true;
}

void shadows_forget(Shadows *shadows) { memset(shadows->shown, 0, sizeof shadows->shown); }

void shadows_free(Shadows *shadows) {
  target_free(&shadows->maps);
  penumbras_free(&shadows->penumbras);
}
