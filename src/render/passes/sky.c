#include "render/passes/sky.h"

#include "render/plan/floor_cover.h"

static bool is_studio(const Scene *scene) { return scene->settings.look == LOOK_STUDIO; }

const SkyTextures *sky_textures_of(NodeRenderer *node_renderer, const Scene *scene) {
  const Texture *picture = is_studio(scene) ? scene->settings.sky.picture : NULL;
  return picture ? sky_textures_get(&node_renderer->textures, picture) : NULL;
}

static void bind_own(Unit unit, GLenum kind, GLuint texture) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindSampler(unit, 0);
  glBindTexture(kind, texture);
}

static Features look_features(const SceneSettings *settings) {
  return (settings->sky.kind == SKY_DAYLIGHT ? FEATURE_DAYLIGHT : 0) |
         (settings->tone_mapping == TONE_MAPPING_NEUTRAL ? FEATURE_TONE_MAPPED : 0);
}

Features sky_bind(NodeRenderer *node_renderer, const Scene *scene) {
  if (!is_studio(scene)) return 0;
  const SkyTextures *sky = sky_textures_of(node_renderer, scene);
  if (sky) bind_own(UNIT_SKY_REFLECTED, GL_TEXTURE_CUBE_MAP, sky->reflected);
  return look_features(&scene->settings) | (sky ? FEATURE_SKY_MAP : 0);
}

Color sky_clear_color(const Scene *scene) {
  Color sky = scene->settings.sky.color;
  if (scene->settings.fog.is_on && !scene->settings.has_background) {
    Color fog = scene_fog_color(scene);
    return (Color){fog.r, fog.g, fog.b, 1};
  }
  return scene_shows_sky(scene) ? (Color){sky.r, sky.g, sky.b, 1} : scene->settings.background;
}

// An orthographic camera sees one point of the sky, so it gets the sky of an ordinary lens.
static mat3s to_direction(const Drawing *drawing) {
  const ScenePass *pass = drawing->pass;
  vec2s size = scene_pass_size(pass);
  mat4s lens = drawing->viewpoint.eye.w != 0 ? pass->projection
                                             : glms_perspective(GLM_PI_4f, size.x / size.y, 1, 2);
  mat4s to_clip = glms_mat4_mul(lens, pass->view);
  mat3s to_screen;
  for (int i = 0; i < 3; i++)
    to_screen.col[i] = VEC3(to_clip.col[i].x, to_clip.col[i].y, to_clip.col[i].w);
  return glms_mat3_inv(to_screen);
}

static Features bind_picture(NodeRenderer *node_renderer, const Texture *picture,
                             const SkyTextures *sky) {
  bool is_cube_map = texture_is_cube_map(picture);
  if (picture->image->radiance)
    bind_own(UNIT_TEXTURE, is_cube_map ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D,
             is_cube_map ? sky->reflected : sky->panorama);
  else if (is_cube_map)
    textures_bind_cube_map(&node_renderer->textures, picture, UNIT_TEXTURE);
  else
    textures_bind(&node_renderer->textures, picture, UNIT_TEXTURE);
  return is_cube_map ? FEATURE_CUBE_MAP : 0;
}

void sky_draw(Drawing *drawing, GLenum depth_test) {
  NodeRenderer *node_renderer = drawing->node_renderer;
  const ScenePass *pass = drawing->pass;
  const SceneSettings *settings = &pass->scene->settings;
  const SkyTextures *sky = sky_textures_of(node_renderer, pass->scene);
  bool is_light =
      sky ? settings->sky.picture->image->radiance != NULL : settings->sky.kind == SKY_DAYLIGHT;
  if (!scene_shows_sky(pass->scene) || !(sky || is_light) || (pass->glow && !(sky && is_light)))
    return;
  Features features = FEATURE_BACKDROP | (pass->glow ? FEATURE_GLOW : 0);
  if (settings->fog.is_on) features |= FEATURE_FOG;
  if (is_light) features |= FEATURE_LIT | look_features(settings);
  if (sky) features |= bind_picture(node_renderer, settings->sky.picture, sky);
  const Program *program = drawing_program(drawing, (Variant){features, NULL});
  if (!program) return;
  driver_set_state(
      (DrawState){.depth_test = depth_test, .keeps_alpha = pass->target->shape.keeps_alpha});
  glUseProgram(program->id);
  glUniformMatrix3fv(glGetUniformLocation(program->id, "to_direction"), 1, GL_FALSE,
                     to_direction(drawing).raw[0]);
  TargetShape shape = pass->target->shape;
  int covered = floor_covered_rows(&node_renderer->plan, pass->scene, pass->view, pass->projection,
                                   shape.height);
  glEnable(GL_SCISSOR_TEST);
  glScissor(0, covered, shape.width, shape.height - covered);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glDisable(GL_SCISSOR_TEST);
}
