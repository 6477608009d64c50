#include "render/passes/lights.h"

#include "scene/node/hierarchy.h"
#include "scene/node/matrices.h"

static vec3s rgb_of(Color color) { return VEC3(color.r, color.g, color.b); }

static bool casts_shadows(const Light *light) {
  return light->shadows && light->kind == LIGHT_DIRECTIONAL;
}

static LightRecord record_of(const Scene *scene, NodeIndex node) {
  const NodeDetail *detail = &scene->details.items[node];
  const Light *light = &detail->extra->light;
  mat4s world = node_world_matrix(scene, node);
  LightRecord record = {.color = glms_vec3_scale(rgb_of(node_color(scene, node)), light->intensity),
                        .casts_shadows = casts_shadows(light)};
  if (light->kind == LIGHT_POINT) {
    record.place = world.col[3];
    record.inverse_range = light->range > 0 ? 1 / light->range : 0;
  } else {
    vec3s travel = vector_unit(matrix_direction(world, light->direction));
    record.place = glms_vec4(glms_vec3_negate(travel), 0);
  }
  return record;
}

// From above the viewer's left shoulder, so that a cube's three faces differ.
static LightRecord default_light(const View *view) {
  vec3s toward = glms_vec3_scale(view->forward, -0.75F);
  toward = glms_vec3_muladds(view->right, -0.3F, glms_vec3_muladds(view->up, 0.6F, toward));
  return (LightRecord){.place = glms_vec4(vector_unit(toward), 0),
                       .color = glms_vec3_broadcast(0.75F)};
}

void lights_gather(LightsBlock *block, const Scene *scene, const View *view) {
  block->ambient = rgb_of(scene->settings.ambient);
  block->count = 0;
  for (size_t i = 0; i < scene->lights.count; i++)
    if (node_is_shown(scene, scene->lights.items[i]))
      block->each[block->count++] = record_of(scene, scene->lights.items[i]);
  if (scene->lights.count == 0) block->each[block->count++] = default_light(view);
}

bool lights_check(const Scene *scene, Error *error) {
  int count = 0;
  for (size_t i = 0; i < scene->lights.count; i++) {
    const NodeDetail *detail = &scene->details.items[scene->lights.items[i]];
    count += casts_shadows(&detail->extra->light);
    if (count <= SHADOW_LIGHT_LIMIT) continue;
    error_set(error, FAULT_SCENE, "too many lights with shadows: a scene may have %d",
              SHADOW_LIGHT_LIMIT);
    return scene_locate(scene, detail->source, error);
  }
  return true;
}
