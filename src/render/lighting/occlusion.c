#include "render/lighting/occlusion.h"

// What it shows is smooth, so a large picture needs no more texels than these.
static const float MOST_TEXELS = 480 * 270;
static const float RADIUS = 0.2F; // of the search, as a share of the picture's height

static bool is_wanted(const Scene *scene) {
  const SceneSettings *settings = &scene->settings;
  return settings->look == LOOK_STUDIO && settings->occlusion > 0 && settings->depth_test &&
         !settings->wireframe;
}

static bool reshape(Occlusion *occlusion, vec2s picture, Error *error) {
  float scale = fminf(sqrtf(MOST_TEXELS / (picture.x * picture.y)), 1);
  TargetShape shape = {.width = (int)fmaxf(roundf(picture.x * scale), 1),
                       .height = (int)fmaxf(roundf(picture.y * scale), 1)};
  TargetShape depths = {shape.width, shape.height, .depth_layers = 1};
  return target_reshape(&occlusion->depths, depths, error) &&
         target_reshape(&occlusion->half_blurred, shape, error) &&
         target_reshape(&occlusion->map, shape, error);
}

static bool find_horizons(const Occlusion *occlusion, NodeRenderer *node_renderer,
                          const ScenePass *pass, float depth_steps, Error *error) {
  GLuint program =
      map_pass_begin(node_renderer, "shaders/light/horizons.frag", &occlusion->map, NULL, error);
  if (!program) return false;
  float width = (float)occlusion->map.shape.width, height = (float)occlusion->map.shape.height;
  mat4s to_device =
      glms_scale(glms_translate_make(glms_vec3_broadcast(-1)), VEC3(2 / width, 2 / height, 2));
  mat4s to_view = glms_mat4_mul(glms_mat4_inv(pass->projection), to_device);
  textures_bind_depths(&node_renderer->textures, occlusion->depths.texture, UNIT_LAYER_0);
  glUniformMatrix4fv(glGetUniformLocation(program, "to_view"), 1, GL_FALSE, to_view.raw[0]);
  glUniform1i(glGetUniformLocation(program, "in_perspective"), pass->projection.m23 != 0);
  glUniform1f(glGetUniformLocation(program, "depth_steps"), depth_steps);
  glUniform3fv(glGetUniformLocation(program, "up"), 1, pass->view.col[1].raw);
  glUniform1f(glGetUniformLocation(program, "radius"), RADIUS * height);
  map_pass_draw();
  return true;
}

static bool blur(const Occlusion *occlusion, NodeRenderer *node_renderer, float strength,
                 Error *error) {
  const Target *targets[] = {&occlusion->map, &occlusion->half_blurred};
  for (int upward = 0; upward < 2; upward++) {
    GLuint program = map_pass_begin(node_renderer, "shaders/light/blur.frag", targets[!upward],
                                    targets[upward], error);
    if (!program) return false;
    glUniform2i(glGetUniformLocation(program, "way"), !upward, upward);
    glUniform1f(glGetUniformLocation(program, "strength"), upward ? strength : 1);
    map_pass_draw();
  }
  return true;
}

bool occlusion_draw(Occlusion *occlusion, NodeRenderer *node_renderer, const ScenePass *pass,
                    Lights *lights, Error *error) {
  if (!is_wanted(pass->scene)) {
    if (occlusion->map.texture) occlusion_free(occlusion);
    return true;
  }
  if (!reshape(occlusion, scene_pass_size(pass), error)) return false;
  lights->block.depth_steps =
      (float)occlusion->map.shape.height / scene_pass_size(pass).y / lights->block.pixel_size;
  if (!map_pass_draw_depths(node_renderer, *pass, &occlusion->depths, 0, error) ||
      !find_horizons(occlusion, node_renderer, pass, lights->block.depth_steps, error) ||
      !blur(occlusion, node_renderer, pass->scene->settings.occlusion, error))
    return false;
  lights->occlusion = occlusion->map.texture;
  lights->features |= FEATURE_OCCLUSION;
  return true;
}

void occlusion_free(Occlusion *occlusion) {
  target_free(&occlusion->depths);
  target_free(&occlusion->map);
  target_free(&occlusion->half_blurred);
}
