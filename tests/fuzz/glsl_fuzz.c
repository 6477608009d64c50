// Any text may be a user's shader, or a compiler's log about one.
#include "fuzz.h"
#include "render/glsl.h"

static void try_as_stage(const StageSource *source, ShaderStage stage) {
  Bytes adapted = {0};
  char type[16] = "";
  require(glsl_adapt(source, stage, stage == STAGE_VERTEX ? 330 : 450, "in vec2 uv;\n", &adapted));
  require(!strncmp(adapted.items, "#version ", strlen("#version ")));
  Bytes guarded = {0};
  require(glsl_guard_loops(adapted.items, &guarded) && guarded.count > adapted.count);
  array_free(&guarded);
  array_free(&adapted);
  bool used = glsl_use_of(source->text, stage, "uv", type) != GLSL_UNUSED;
  require(memchr(type, '\0', sizeof type) && (!used || glsl_line_of(source->text, "uv") > 0));
}

FUZZ_TARGET {
  char *text = fuzz_text(data, size);
  StageSource source = {text, "scene.lua", 10};
  try_as_stage(&source, STAGE_VERTEX);
  try_as_stage(&source, STAGE_FRAGMENT);
  Error error;
  glsl_report(text, &source, &error);
  require(error.fault == FAULT_SCENE && error.line >= 0);
  glsl_blame(&source, "uv", &error);
  memory_free(text);
  return 0;
}
