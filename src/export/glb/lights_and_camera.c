#include "export/glb/lights_and_camera.h"

#include "scene/material/sky_sun.h"
#include "scene/node/matrices.h"
#include "scene/scene.h"

// What lights a white surface fully in Blender: π watts a square metre, at 683 lumens a watt.
#define FULL_LUX (683 * GLM_PIf)

// A glTF lamp fades with the square of the distance, and Mooncube's only towards its range. They
// are made to agree at about where things are.
static float typical_distance(const Scene *scene, NodeIndex node) {
  if (box_is_empty(scene->bounds)) return 1;
  vec3s place = glms_vec3(node_world_matrix(scene, node).col[3]);
  float distance = fmaxf(vector_length(glms_vec3_sub(box_center(scene->bounds), place)),
                         vector_length(box_half_size(scene->bounds)) / 2);
  float range = scene->details.items[node].extra->light.range;
  return range > 0 ? fminf(distance, range / 3) : distance;
}

// glTF takes half angles, of which the inner must be the smaller.
static void add_cone(TextBuilder *json, const Light *light) {
  float outer = fminf(glm_rad(light->cone / 2), 1.570796F);
  json_add_name(json, "spot");
  text_add(json, "{");
  json_add_number(json, "innerConeAngle", outer * fminf(1 - light->softness, 0.999F));
  json_add_number(json, "outerConeAngle", outer);
  text_add(json, "}");
}

// `color` is linear, and the intensity is 1 for what lights a white surface fully.
static long add_light(GlbWriter *writer, const Light *light, vec3s color, float intensity) {
  bool is_lamp = light->kind != LIGHT_DIRECTIONAL;
  long index = 0;
  TextBuilder *json = glb_begin(writer, LIST_LIGHTS, 0, &index);
  text_add(json, "\"type\":\"%s\"", (const char *[]){"directional", "point", "spot"}[light->kind]);
  json_add_numbers(json, "color", glms_vec3_clamp(color, 0, 1).raw, 3);
  json_add_number(json, "intensity", intensity * FULL_LUX);
  if (is_lamp && light->range > 0) json_add_number(json, "range", light->range);
  if (light->kind == LIGHT_SPOT) add_cone(json, light);
  text_add(json, "}");
  return index;
}

long glb_light(GlbWriter *writer, NodeIndex node) {
  const Scene *scene = writer->scene;
  const Light *light = &scene->details.items[node].extra->light;
  float distance = light->kind != LIGHT_DIRECTIONAL ? typical_distance(scene, node) : 1;
  float intensity =
      scene->settings.look == LOOK_STUDIO ? light->intensity : srgb_to_linear(light->intensity);
  return add_light(writer, light, color_to_linear(node_color(scene, node)),
                   intensity * distance * distance);
}

long glb_default_sun(GlbWriter *writer) {
  const Scene *scene = writer->scene;
  if (scene->settings.look != LOOK_STUDIO || scene->lights.count > 0) return GLB_NONE;
  const Texture *sky = scene->settings.sky.picture;
  if (sky && sky_sun_find(sky).exists) return GLB_NONE;
  Light sun = {.kind = LIGHT_DIRECTIONAL, .direction = STUDIO_SUN_DIRECTION};
  long light = add_light(writer, &sun, STUDIO_SUN_LIGHT, 1), index = 0;
  TextBuilder *json = glb_begin(writer, LIST_NODES, 0, &index);
  text_add(json, "\"name\":\"sun\",\"extensions\":{\"KHR_lights_punctual\":{\"light\":%ld}}",
           light);
  Transform transform = glb_light_transform(&sun, glms_mat4_identity());
  transform_add(json, &transform);
  text_add(json, "}");
  return index;
}

Transform glb_light_transform(const Light *light, mat4s frame) {
  vec3s travel =
      light->kind == LIGHT_POINT ? VEC3(0, 0, -1) : matrix_direction(frame, light->direction);
  mat4s view = matrix_look_at(glms_vec3_zero(), travel, VEC3(0, 1, 0));
  return (Transform){glms_vec3(frame.col[3]), glms_mat4_transpose(view), glms_vec3_one()};
}

// Only a lens that is centred and upright has numbers in glTF.
static bool is_plain(mat4s lens) {
  float strays = fabsf(lens.m01) + fabsf(lens.m02) + fabsf(lens.m03) + fabsf(lens.m10) +
                 fabsf(lens.m12) + fabsf(lens.m13) + fabsf(lens.m20) + fabsf(lens.m21) +
                 fabsf(lens.m30) + fabsf(lens.m31);
  return strays == 0 && lens.m00 > 0 && lens.m11 > 0 && (lens.m23 == -1 || lens.m23 == 0);
}

// Planes that were not set fit this one view tightly, so they are given room for moving about.
static View view_for_export(GlbWriter *writer) {
  const Scene *scene = writer->scene;
  Camera camera = scene->camera;
  if (camera.has_matrix && !is_plain(camera.matrix)) {
    glb_note_loss(writer, LOSS_LENS, (SourceLine){0});
    camera.has_matrix = false;
  }
  View view = camera_view(&camera, scene->bounds, scene->width, scene->height);
  if (camera.has_matrix) return view;
  if (!camera.near.set) view.near = fminf(view.near, camera_distance(&camera) / 100);
  if (!camera.far.set) view.far = fmaxf(view.far, camera_distance(&camera) * 100);
  return view;
}

long glb_camera(GlbWriter *writer) {
  View view = view_for_export(writer);
  mat4s lens = view.projection;
  bool is_flat = lens.m23 == 0;
  // glTF sees nothing behind the eye, so the eye steps back, which an orthographic view hides.
  float step = is_flat ? fmaxf(-view.near, 0) : 0;
  float near = is_flat ? view.near + step : fmaxf(view.near, FLT_MIN);
  long index = 0;
  TextBuilder *json = glb_begin(writer, LIST_CAMERAS, 0, &index);
  const char *type = is_flat ? "orthographic" : "perspective";
  text_add(json, "\"type\":\"%s\",\"%s\":{", type, type);
  json_add_number(json, is_flat ? "xmag" : "aspectRatio", (is_flat ? 1 : lens.m11) / lens.m00);
  json_add_number(json, is_flat ? "ymag" : "yfov",
                  is_flat ? 1 / lens.m11 : 2 * atanf(1 / lens.m11));
  json_add_number(json, "znear", near);
  json_add_number(json, "zfar", fmaxf(view.far + step, nextafterf(near, INFINITY)));
  text_add(json, "}}");

  json = glb_begin(writer, LIST_NODES, 0, &index);
  text_add(json, "\"name\":\"camera\",\"camera\":0");
  transform_add(json, &(Transform){glms_vec3_muladds(view.forward, -step, view.eye),
                                   glms_mat4_transpose(view.view), glms_vec3_one()});
  text_add(json, "}");
  return index;
}
