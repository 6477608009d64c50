// Shader programs: variants of our own, each with only the features that a material uses, and
// users' stages joined to ours. Each is compiled when it is first needed.
#pragma once

#include "render/uniforms.h"

// Each is a #define of the same name in shaders/.
typedef enum {
  FEATURE_CUBES = 1 << 0, // this, LINES and FAN choose the vertex stage; without them, mesh.vert
  FEATURE_LINES = 1 << 1,
  FEATURE_POINTS = 1 << 2,
  FEATURE_SOLID = 1 << 3,
  FEATURE_MANY_SPACES = 1 << 4,
  FEATURE_ATLAS = 1 << 5,
  FEATURE_TEXTURE = 1 << 6,
  FEATURE_TEXTURE2 = 1 << 7,
  FEATURE_CUT_OUT = 1 << 8,
  FEATURE_LIT = 1 << 9,
  FEATURE_ONE_LIGHT = 1 << 10,
  FEATURE_SHINY = 1 << 11,
  FEATURE_SHADOWS = 1 << 12,
  FEATURE_TWO_SIDED = 1 << 13,
  FEATURE_FAN = 1 << 14, // cubes through cube_fan.vert
  FEATURE_TINT_ONLY = 1 << 15,
  FEATURE_TRIAL = 1 << 16, // no #define, but the form that trial.c draws
} Feature;

typedef struct {
  Attribute attribute;
  GLuint location;
} VertexInput;

enum { VERTEX_INPUT_LIMIT = 16 };

typedef struct {
  Cached cached;
  GLuint id;   // 0 if it failed
  bool faulty; // through the shader's fault, and not for want of memory
  uint64_t shader_hash;
  struct {
    GLint first, tint, space, cells, size, mix, shininess;
  } at;
  VertexInput inputs[VERTEX_INPUT_LIMIT];
  size_t input_count;
  UserUniforms uniforms;
  uint64_t cleared_in; // the round of trials that it last passed, or 0
} Program;

typedef struct {
  GpuCache cache;
  int driver_version;
} Programs;

void programs_init(Programs *programs);

// `shader` may be NULL. A faulty program is compiled again only with `retry`; until then it
// gives NULL and leaves `error` alone.
Program *programs_get(Programs *programs, unsigned features, const Shader *shader, bool retry,
                      Error *error);

// Marks the programs that are ours alone, or made from one of these shaders.
void programs_mark(Programs *programs, const Map *shaders_by_hash);

// Two embedded files, with no features. 0 on failure.
GLuint program_from_files(const char *vertex, const char *fragment, Error *error);
