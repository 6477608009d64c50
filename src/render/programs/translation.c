#include "render/programs/translation.h"

#include "glsl/diagnostics.h"
#include "glsl/token.h"
#include "glsl/translate.h"
#include "platform/translator.h"

enum { NEWEST_GLSL = 460 };

bool translation_may_help(const Driver *driver, const Shader *shader) {
  return shader && driver->glsl_version == GLSL_ES && translator_is_present();
}

// `result` is the translator's.
static bool take_result(TextBuilder *text, const char *result, const Shader *shader,
                        ShaderStage stage, Error *error) {
  const StageSource *stages = shader->description.stages;
  if (*result != '#')
    return glsl_report(result, &stages[stages[stage].text ? stage : !stage], error);
  array_free(&text->bytes);
  text_add(text, "%s", result);
  return !text->failed || budget_exceeded(NULL, error);
}

bool translation_write(TextBuilder texts[STAGE_COUNT], const Driver *driver, Features features,
                       const Shader *shader, Error *error) {
  Driver desktop = *driver;
  desktop.glsl_version = NEWEST_GLSL;
  TextBuilder originals[STAGE_COUNT] = {0};
  bool done = program_text_write(originals, &desktop, features, shader, error);
  const char *vertex = text_of(&originals[STAGE_VERTEX]);
  const char *fragment = text_of(&originals[STAGE_FRAGMENT]);
  done = done && take_result(&texts[STAGE_FRAGMENT], translator_run_fragment(fragment), shader,
                             STAGE_FRAGMENT, error);
  // Ours is ES already, but for what the fragment stage may ask of it, or shares with it.
  if (done && (shader->description.stages[STAGE_VERTEX].text || shader->description.is_surface ||
               glsl_find(vertex, "noperspective").size))
    done = take_result(&texts[STAGE_VERTEX],
                       translator_run_vertex(vertex, text_of(&texts[STAGE_FRAGMENT])), shader,
                       STAGE_VERTEX, error);
  program_text_free(originals);
  return done;
}
