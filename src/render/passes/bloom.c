#include "render/passes/bloom.h"

#include "render/passes/sky.h"

// The excess has the same height for any picture, so that the glow has the same width.
enum { EXCESS_HEIGHT = 320, MOST_EXCESS_WIDTH = 2048 };

_Static_assert((1 << BLOOM_LEVELS) % (2 * GLOW_SQUARE) == 0, "whole squares must cover the sum");

static const float STRENGTH = 0.3F;    // the share of the excess that spreads
static const float WIDER_SHARE = 0.7F; // of each level's sum, what comes from the smaller ones
static const float DAYLIGHT = 0.6F; // about the most that shaders/sky.glsl gives to a matt surface

static LightBounds bounds_of(NodeRenderer *node_renderer, const ScenePass *pass) {
  const SceneSettings *settings = &pass->scene->settings;
  const SkyTextures *sky = sky_textures_of(node_renderer, pass->scene);
  float exposure = settings->exposure, lights = 0;
  for (int i = 0; i < pass->lights->block.count; i++)
    lights += glms_vec3_max(pass->lights->block.each[i].color);
  float even = settings->sky.kind == SKY_DAYLIGHT
                   ? DAYLIGHT
                   : glms_vec3_max(color_to_linear(settings->sky.color));
  return (LightBounds){exposure * lights, exposure * (sky ? sky->brightest : even),
                       exposure * (sky ? sky->brightest_diffuse : even), exposure};
}

bool bloom_is_due(NodeRenderer *node_renderer, const ScenePass *pass, LightBounds *bounds) {
  const Scene *scene = pass->scene;
  if (scene->settings.look != LOOK_STUDIO || scene->settings.bloom == 0) return false;
  *bounds = bounds_of(node_renderer, pass);
  if (!scene->settings.has_background && bounds->sky > REFLECTED_WHITE) return true;
  for (size_t i = 0; i < scene->batches.count; i++) {
    Appearance appearance = scene->batches.items[i]->appearance;
    if (!appearance.hidden && (material_emits_glow(appearance.material, bounds) ||
                               material_reflects_glow(appearance.material, bounds)))
      return true;
  }
  return false;
}

static TargetShape shape_at(const Bloom *bloom, int level) {
  TargetShape excess = bloom->excess.shape;
  return (TargetShape){(excess.width + (2 << level) - 1) >> (level + 1),
                       (excess.height + (2 << level) - 1) >> (level + 1), .format = TARGET_DEEP,
                       .is_flat = true};
}

bool bloom_begin(Bloom *bloom, TargetShape picture, Error *error) {
  int step = 1 << BLOOM_LEVELS; // so that each level is exactly half of the one before
  double width = fmin((double)EXCESS_HEIGHT * picture.width / picture.height, MOST_EXCESS_WIDTH);
  TargetShape shape = {(int)ceil(width / step) * step, EXCESS_HEIGHT, picture.samples,
                       .format = TARGET_DEEP};
  bool done = target_reshape(&bloom->excess, shape, error);
  for (int level = 0; level < BLOOM_LEVELS && done; level++)
    done = target_reshape(&bloom->halves[level], shape_at(bloom, level), error) &&
           (level == BLOOM_LEVELS - 1 ||
            target_reshape(&bloom->sums[level], shape_at(bloom, level), error));
  return done;
}

static void bind(Unit unit, const Target *target) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindSampler(unit, 0);
  glBindTexture(GL_TEXTURE_2D, target->texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static void draw_from(const Program *program, const Target *picture, const Target *finer,
                      float share, int vertices) {
  bind(UNIT_TEXTURE, picture);
  bind(UNIT_TEXTURE2, finer);
  glUniform1f(glGetUniformLocation(program->id, "share"), share);
  glDrawArrays(GL_TRIANGLES, 0, vertices);
}

bool bloom_blur(Bloom *bloom, NodeRenderer *node_renderer, Error *error) {
  const Program *program = programs_get(&node_renderer->programs, node_renderer->driver,
                                        FEATURE_BLOOM | FEATURE_GLOW, NULL, true, error);
  if (!program) return false;
  target_resolve(&bloom->excess);
  driver_set_state((DrawState){0});
  glUseProgram(program->id);
  const Target *last = &bloom->excess;
  for (int level = 0; level < BLOOM_LEVELS; last = &bloom->halves[level++]) {
    target_begin(&bloom->halves[level], 0, NULL);
    glUniform1i(glGetUniformLocation(program->id, "is_linear"), level == 0);
    draw_from(program, last, last, 1, 3);
  }
  for (int level = BLOOM_LEVELS - 2; level >= 0; last = &bloom->sums[level--]) {
    target_begin(&bloom->sums[level], 0, NULL);
    draw_from(program, last, &bloom->halves[level], WIDER_SHARE, 3);
  }
  return true;
}

void bloom_draw(const Bloom *bloom, Drawing *drawing) {
  const ScenePass *pass = drawing->pass;
  const Program *program = drawing_program(drawing, (Variant){FEATURE_BLOOM, NULL});
  if (!program) return;
  driver_set_state((DrawState){.screens = true, .keeps_alpha = pass->target->shape.keeps_alpha});
  glUseProgram(program->id);
  const Target *sum = &bloom->sums[0];
  int squares = sum->shape.width / GLOW_SQUARE * (sum->shape.height / GLOW_SQUARE);
  draw_from(program, sum, sum, STRENGTH * pass->scene->settings.bloom, 6 * squares);
}

void bloom_free(Bloom *bloom) {
  target_free(&bloom->excess);
  for (int level = 0; level < BLOOM_LEVELS; level++) target_free(&bloom->halves[level]);
  for (int level = 0; level < BLOOM_LEVELS - 1; level++) target_free(&bloom->sums[level]);
}
