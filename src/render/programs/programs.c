#include "render/programs/programs.h"

#include <string.h>

#include "base/hash.h"
#include "base/text.h"
#include "glsl/declarations.h"
#include "glsl/diagnostics.h"
#include "glsl/translate.h"
#include "platform/translator.h"
#include "render/programs/translation.h"

static void clear(void *entry) {
  Program *program = entry;
  glDeleteProgram(program->id);
  array_free(&program->uniforms);
  program->id = 0;
}

static bool report(const char *log, const StageSource *blamed, Error *error) {
  if (blamed) return glsl_report(log, blamed, error);
  return error_set(error, FAULT_SYSTEM, "the graphics driver refused a built-in shader: %s", log);
}

static bool attach(GLuint program, ShaderStage stage, const char *text, const StageSource *blamed,
                   Error *error) {
  GLuint shader = glCreateShader(stage == STAGE_VERTEX ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
  glShaderSource(shader, 1, &text, NULL);
  glCompileShader(shader);
  GLint compiled = 0;
  char log[4096] = "";
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  glGetShaderInfoLog(shader, sizeof log, NULL, log);
  glAttachShader(program, shader);
  glDeleteShader(shader);
  return compiled || report(log, blamed, error);
}

// NULL if that stage is ours.
static const StageSource *users_stage(const Shader *shader, ShaderStage stage) {
  return shader && shader->description.stages[stage].text ? &shader->description.stages[stage]
                                                          : NULL;
}

static bool link(GLuint program, const Shader *shader, Error *error) {
  glLinkProgram(program);
  GLint linked = 0;
  char log[4096] = "";
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  glGetProgramInfoLog(program, sizeof log, NULL, log);
  text_remove(log, TRANSLATOR_MARK);
  const StageSource *vertex = users_stage(shader, STAGE_VERTEX);
  const StageSource *fragment = users_stage(shader, STAGE_FRAGMENT);
  bool vertex_at_fault = vertex && strcasestr(log, "vertex") && !strcasestr(log, "fragment");
  return linked || report(log, fragment && !vertex_at_fault ? fragment : vertex, error);
}

static bool check_inputs_are_fed(const Shader *shader, Error *error) {
  const StageSource *vertex = users_stage(shader, STAGE_VERTEX);
  const StageSource *fragment = users_stage(shader, STAGE_FRAGMENT);
  if (!fragment) return true;
  GlslToken input = glsl_find_unfed_input(fragment->text,
                                          vertex ? vertex->text : "uv normal world_position color");
  if (!input.size) return true;
  char name[64];
  text_copy(name, sizeof name, input.start, (size_t)input.size);
  error_set(error, FAULT_SCENE, "nothing fills the input '%s'; %s", name,
            vertex ? "the vertex shader needs an output of that name"
                   : "a fragment shader alone gets uv, normal, world_position and color");
  return glsl_locate_name(fragment, name, error);
}

#define NUMBER_NAME(name, ...) "mc_" #name,

static void find_our_uniforms(Program *program) {
  static const char *const NUMBERS[] = {MATERIAL_NUMBERS(NUMBER_NAME)};
  static const char *const SAMPLERS[UNIT_USER] = {
      [UNIT_TEXTURE] = "mc_texture",
      [UNIT_TEXTURE2] = "mc_texture2",
      [UNIT_MAPS + MAP_EMISSIVE] = "mc_emissive_map",
      [UNIT_MAPS + MAP_NORMAL] = "mc_normal_map",
      [UNIT_MAPS + MAP_METALLIC_ROUGHNESS] = "mc_metallic_roughness_map",
      [UNIT_MAPS + MAP_OCCLUSION] = "mc_occlusion_map",
      [UNIT_SKY_REFLECTED] = "mc_sky_reflected",
      [UNIT_SHADOW_MAPS] = "mc_shadow_maps",
      [UNIT_SHADES] = "mc_shades",
      [UNIT_PENUMBRAS] = "mc_penumbras",
      [UNIT_OCCLUSION] = "mc_occlusion",
      [UNIT_PLACEMENTS] = "mc_placements",
      [UNIT_MOTIONS] = "mc_motions",
      [UNIT_BASES] = "mc_bases",
      [UNIT_SPACES] = "mc_spaces",
      [UNIT_VERTICES] = "mc_vertices",
      [UNIT_ENDS] = "mc_ends",
      [UNIT_LAYER_0] = "mc_layer_0",
      [UNIT_LAYER_1] = "mc_layer_1",
      [UNIT_LAYER_2] = "mc_layer_2",
  };
  static const char *const BLOCKS[] = {
      [BLOCK_FRAME] = "MooncubeFrame", [BLOCK_LIGHTS] = "MooncubeLights"};
  GLuint id = program->id;
  glUseProgram(id);
  for (int unit = UNIT_SCRATCH + 1; unit < UNIT_USER; unit++)
    glUniform1i(glGetUniformLocation(id, SAMPLERS[unit]), unit);
  for (GLuint block = 0; block < COUNT_OF(BLOCKS); block++) {
    GLuint index = glGetUniformBlockIndex(id, BLOCKS[block]);
    if (index != GL_INVALID_INDEX) glUniformBlockBinding(id, index, block);
  }
  program->at.first = glGetUniformLocation(id, "mc_first");
  program->at.first_shape = glGetUniformLocation(id, "mc_first_shape");
  program->at.tint = glGetUniformLocation(id, "mc_tint");
  program->at.emissive = glGetUniformLocation(id, "mc_emissive");
  program->at.cutoff = glGetUniformLocation(id, "mc_cutoff");
  program->at.tile = glGetUniformLocation(id, "mc_tile");
  program->at.slice = glGetUniformLocation(id, "mc_slice");
  program->at.space = glGetUniformLocation(id, "mc_space");
  program->at.step = glGetUniformLocation(id, "mc_step");
  program->at.cells = glGetUniformLocation(id, "mc_cells");
  program->at.pixel_ratio = glGetUniformLocation(id, "mc_pixel_ratio");
  for (int i = 0; i < MATERIAL_NUMBER_COUNT; i++)
    program->at.numbers[i] = glGetUniformLocation(id, NUMBERS[i]);
}

static bool compile(Program *program, const TextBuilder texts[STAGE_COUNT], const Shader *shader,
                    Error *error) {
  glDeleteProgram(program->id);
  program->id = glCreateProgram();
  for (ShaderStage stage = 0; stage < STAGE_COUNT; stage++)
    if (!attach(program->id, stage, text_of(&texts[stage]),
                users_stage(shader, shader_displaces(shader) ? STAGE_FRAGMENT : stage), error))
      return false;
  return check_inputs_are_fed(shader, error) && link(program->id, shader, error);
}

// Most shaders need no translation, and the first one takes a while.
static bool compile_or_translate(Program *program, TextBuilder texts[STAGE_COUNT],
                                 const Driver *driver, Features features, const Shader *shader,
                                 Error *error) {
  if (!translation_may_help(driver, shader)) return compile(program, texts, shader, error);
  Error ignored;
  return compile(program, texts, shader, &ignored) ||
         (translation_write(texts, driver, features, shader, error) &&
          compile(program, texts, shader, error));
}

static bool build(Program *program, const Driver *driver, Features features, const Shader *shader,
                  Error *error) {
  TextBuilder texts[STAGE_COUNT] = {0};
  const TextBuilder *es_texts = driver->glsl_version == GLSL_ES ? texts : NULL;
  bool done =
      program_text_write(texts, driver, features, shader, error) &&
      compile_or_translate(program, texts, driver, features, shader, error) &&
      vertex_inputs_find(&program->inputs, program->id, shader, error) &&
      (!shader || user_uniforms_find(&program->uniforms, program->id, es_texts, shader, error));
  program_text_free(texts);
  if (done) find_our_uniforms(program);
  if (!done) clear(program);
  return done;
}

Program *programs_get(GpuCache *programs, const Driver *driver, Features features,
                      const Shader *shader, bool retry, Error *error) {
  uint64_t shader_hash = shader ? shader->hash : 0;
  Program *program = gpu_cache_entry(programs, shader_hash + features, sizeof *program, clear);
  if (!program) {
    budget_exceeded(NULL, error);
    return NULL;
  }
  program->shader_hash = shader_hash;
  if (!program->id && (retry || !program->faulty))
    program->faulty =
        !build(program, driver, features, shader, error) && error->fault == FAULT_SCENE;
  return program->id ? program : NULL;
}

Program *programs_get_pass(GpuCache *programs, const Driver *driver, const char *file,
                           Error *error) {
  Program *program =
      gpu_cache_entry(programs, hash_bytes(0, file, strlen(file)), sizeof *program, clear);
  if (!program) budget_exceeded(NULL, error);
  if (!program || program->id) return program;
  TextBuilder texts[STAGE_COUNT] = {0};
  bool done =
      program_text_write_pass(texts, driver, file, error) && compile(program, texts, NULL, error);
  program_text_free(texts);
  if (done) find_our_uniforms(program);
  if (!done) clear(program);
  return done ? program : NULL;
}

void programs_mark(GpuCache *programs, const Map *shaders_by_hash) {
  for (size_t i = 0; i < programs->entries.capacity; i++) {
    Program *program = programs->entries.entries[i].value;
    if (program)
      program->cached.marked =
          !program->shader_hash || map_get(shaders_by_hash, program->shader_hash);
  }
}
