#include "render/passes/lights.h"

#include "scene/node/hierarchy.h"
#include "scene/node/matrices.h"

// In the form in which the scene's look adds light.
static vec3s light_of(const Scene *scene, Color color) {
  if (scene->settings.look == LOOK_STUDIO) return color_to_linear(color);
  return VEC3(color.r, color.g, color.b);
}

static vec4s cone_of(const Light *light, vec3s back) {
  if (light->kind != LIGHT_SPOT) return VEC4(0, 0, 0, 1);
  float half = glm_rad(light->cone / 2), rim = cosf(half);
  float scale = 1 / fmaxf(cosf(half * (1 - light->softness)) - rim, 1e-7F);
  return glms_vec4(glms_vec3_scale(back, scale), -rim * scale);
}

static LightRecord record_of(const Scene *scene, NodeIndex node) {
  const Light *light = &scene->details.items[node].extra->light;
  mat4s world = node_world_matrix(scene, node);
  vec3s back = glms_vec3_negate(vector_unit(matrix_direction(world, light->direction)));
  bool is_sun = light->kind == LIGHT_DIRECTIONAL;
  return (LightRecord){
      .place = is_sun ? glms_vec4(back, 0) : world.col[3],
      .color = glms_vec3_scale(light_of(scene, node_color(scene, node)), light->intensity),
      .inverse_range = !is_sun && light->range > 0 ? 1 / light->range : 0,
      .cone = cone_of(light, back),
  };
}

// From above the viewer's left shoulder, so that a cube's three faces differ.
static LightRecord default_light(const View *view) {
  vec3s toward = glms_vec3_scale(view->forward, -0.75F);
  toward = glms_vec3_muladds(view->right, -0.3F, glms_vec3_muladds(view->up, 0.6F, toward));
  return (LightRecord){.place = glms_vec4(vector_unit(toward), 0),
                       .color = glms_vec3_broadcast(0.75F)};
}

static LightRecord sun_record(vec3s toward, vec3s light) {
  return (LightRecord){glms_vec4(vector_unit(toward), 0), light, .cone = VEC4(0, 0, 0, 1)};
}

static void add_light(LightsBlock *block, LightRecord light, bool casts) {
  int slot = 0;
  while (slot < SHADOW_LIGHT_LIMIT && block->casting[slot] >= 0) slot++;
  if (casts && slot < SHADOW_LIGHT_LIMIT) block->casting[slot] = block->count;
  block->each[block->count++] = light;
}

static void gather_fog(LightsBlock *block, const Scene *scene, const View *view) {
  const Fog *fog = &scene->settings.fog;
  block->to_depth = glms_vec4(view->forward, -glms_vec3_dot(view->forward, view->eye));
  if (!fog->is_on) return;
  block->fog_color = light_of(scene, scene_fog_color(scene));
  block->fog_ramp = (vec2s){{fog->near, 1 / fmaxf(fog->far - fog->near, 1e-20F)}};
}

void lights_gather(Lights *lights, const Scene *scene, const View *view, SkySun sun) {
  LightsBlock *block = &lights->block;
  Color ambient = scene->settings.ambient;
  block->ambient = VEC3(ambient.r, ambient.g, ambient.b);
  block->count = 0;
  lights->features = FEATURE_LIT;
  lights->shadow_maps = lights->shades = lights->penumbras = lights->occlusion = 0;
  gather_fog(block, scene, view);
  for (int slot = 0; slot < SHADOW_LIGHT_LIMIT; slot++) block->casting[slot] = -1;
  for (size_t i = 0; i < scene->lights.count; i++) {
    NodeIndex node = scene->lights.items[i];
    const Light *light = &scene->details.items[node].extra->light;
    if (!node_is_shown(scene, node)) continue;
    if (light->kind == LIGHT_SPOT) lights->features |= FEATURE_SPOTS;
    add_light(block, record_of(scene, node), light->shadows);
  }
  if (sun.exists)
    add_light(block, sun_record(sun.toward, sun.light), true);
  else if (scene->lights.count == 0 && scene->settings.look == LOOK_STUDIO)
    add_light(block, sun_record(glms_vec3_negate(STUDIO_SUN_DIRECTION), STUDIO_SUN_LIGHT), true);
  else if (scene->lights.count == 0)
    add_light(block, default_light(view), false);
  if (block->count == 1) lights->features |= FEATURE_ONE_LIGHT;
}

static void bind(Unit unit, GLenum kind, GLuint texture) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(kind, texture);
}

void lights_bind(const Lights *lights, GLuint buffer) {
  glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_LIGHTS, buffer);
  glBufferData(GL_UNIFORM_BUFFER, sizeof lights->block, &lights->block, GL_STREAM_DRAW);
  bind(UNIT_SHADOW_MAPS, GL_TEXTURE_2D_ARRAY, lights->shadow_maps);
  bind(UNIT_SHADES, GL_TEXTURE_2D_ARRAY, lights->shades);
  bind(UNIT_PENUMBRAS, GL_TEXTURE_2D, lights->penumbras);
  bind(UNIT_OCCLUSION, GL_TEXTURE_2D, lights->occlusion);
}

bool lights_check(const Scene *scene, Error *error) {
  int count = 0;
  for (size_t i = 0; i < scene->lights.count; i++) {
    const NodeDetail *detail = &scene->details.items[scene->lights.items[i]];
    count += detail->extra->light.shadows;
    if (count <= SHADOW_LIGHT_LIMIT) continue;
    error_set(error, FAULT_SCENE, "too many lights with shadows: a scene may have %d",
              SHADOW_LIGHT_LIMIT);
    return scene_locate(scene, detail->source, error);
  }
  return true;
}
