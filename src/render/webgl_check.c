#include "render/webgl_check.h"

#include "glsl/translate.h"
#include "platform/translator.h"
#include "render/programs/translation.h"

static bool needs_no_translation(const TextBuilder texts[STAGE_COUNT]) {
  return *translator_run_vertex(text_of(&texts[STAGE_VERTEX]), "") == '#' &&
         *translator_run_fragment(text_of(&texts[STAGE_FRAGMENT])) == '#';
}

static bool check_shader(const Shader *shader, Error *error) {
  static const Driver WEBGL = {.glsl_version = GLSL_ES, .data_row_bits = 11};
  Features features = features_for_check(shader);
  TextBuilder texts[STAGE_COUNT] = {0};
  bool done =
      program_text_write(texts, &WEBGL, features, shader, error) &&
      (needs_no_translation(texts) || translation_write(texts, &WEBGL, features, shader, error));
  program_text_free(texts);
  return done;
}

bool webgl_check_shaders(const Scene *scene, Error *error) {
  for (size_t i = 0; i < scene->resources.all.count; i++) {
    const Resource *resource = scene->resources.all.items[i];
    if (resource->kind == RESOURCE_SHADER && !check_shader((const Shader *)resource, error))
      return false;
  }
  return true;
}
