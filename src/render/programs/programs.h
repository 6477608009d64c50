// Shader programs: variants of our own, each with only the features that a material uses, and
// users' stages joined to ours. Each is compiled when it is first needed.
#pragma once

#include "render/programs/program_text.h"
#include "render/programs/user_uniforms.h"
#include "render/programs/vertex_inputs.h"

typedef struct {
  Cached cached;
  GLuint id;   // 0 if it failed
  bool faulty; // through the shader's fault, and not for want of memory
  bool has_drawn;
  bool is_ready; // the variants of its shader have been warmed up
  uint64_t shader_hash;
  struct {
    GLint first, first_shape, tint, emissive, cutoff, tile, space, cells, step, slice, pixel_ratio,
        numbers[MATERIAL_NUMBER_COUNT];
  } at; // the locations of our uniforms
  VertexInputs inputs;
  UserUniforms uniforms;
} Program;

// `shader` may be NULL. A faulty program is compiled again only with `retry`; until then it
// gives NULL and leaves `error` alone.
Program *programs_get(GpuCache *programs, const Driver *driver, Features features,
                      const Shader *shader, bool retry, Error *error);

// One of ours that covers a target with the fragment stage in `file`.
Program *programs_get_pass(GpuCache *programs, const Driver *driver, const char *file,
                           Error *error);

// Marks the programs that are ours alone, or made from one of these shaders.
void programs_mark(GpuCache *programs, const Map *shaders_by_hash);
