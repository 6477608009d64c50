// A user's GLSL, as text. The renderer compiles it.
#pragma once

#include "base/host.h"
#include "base/source_line.h"
#include "glsl/source.h"
#include "scene/material/resource.h"

typedef enum {
  ATTRIBUTE_POSITION,
  ATTRIBUTE_NORMAL,
  ATTRIBUTE_COLOR,
  ATTRIBUTE_UV,
  ATTRIBUTE_COUNT,   // of those that a user's stage can have
  ATTRIBUTE_TANGENT, // this and those below are computed when they are first asked for
  ATTRIBUTE_BITANGENT,
  ATTRIBUTE_U_GRADIENT,
  ATTRIBUTE_V_GRADIENT,
} Attribute;

typedef struct {
  StageSource stages[STAGE_COUNT];
  const char *attributes[ATTRIBUTE_COUNT]; // the vertex stage's name for each; NULL: guess
  SourceLine source;
  bool is_surface; // the fragment stage's text is then functions for our own stages to call
} ShaderDescription;

// What fills a uniform by its name, unless the material has its own value.
typedef enum {
  AUTOMATIC_NONE,
  AUTOMATIC_MODEL,
  AUTOMATIC_NORMAL_MATRIX,
  AUTOMATIC_VIEW,
  AUTOMATIC_EYE,
  AUTOMATIC_PROJECTION,
  AUTOMATIC_TIME,
  AUTOMATIC_FRAME,
  AUTOMATIC_DATE,
  AUTOMATIC_POINTER,
  AUTOMATIC_DRAG,
  AUTOMATIC_RESOLUTION,
  AUTOMATIC_CHANNEL_SIZE,
  AUTOMATIC_FRAME_TIME,
  AUTOMATIC_FRAME_RATE,
  AUTOMATIC_SAMPLE_RATE,
} AutomaticUniform;

AutomaticUniform automatic_uniform_named(const char *name);

// Sets of those.
enum {
  READS_MODEL = 1 << AUTOMATIC_MODEL | 1 << AUTOMATIC_NORMAL_MATRIX,
  READS_CLOCK = 1 << AUTOMATIC_TIME | 1 << AUTOMATIC_FRAME | 1 << AUTOMATIC_DATE,
  READS_POINTER = 1 << AUTOMATIC_POINTER | 1 << AUTOMATIC_DRAG,
};

typedef struct {
  Resource resource;
  ShaderDescription description; // points into `strings`
  char *strings;
  uint64_t hash;       // of the texts and attribute names
  unsigned automatics; // a bit for each AutomaticUniform that it names
  bool reads_facing;
  bool may_be_sky;                  // its vertex stage may put it on the far plane
  bool reads_depth, reads_previous; // as an effect
  bool has_loops;
  bool has_surface_function, displaces, discards; // of a surface
} Shader;

// Gives one reference, and copies the description's strings. Files that they include come from
// `host`.
Shader *shader_create(Resources *owner, const ShaderDescription *description, const Host *host,
                      Error *error);

// `shader` may be NULL.
static inline bool shader_reads(const Shader *shader, unsigned automatics) {
  return shader && shader->automatics & automatics;
}

// Whether it takes the place of the built-in shading. `shader` may be NULL in these.
static inline bool shader_replaces_shading(const Shader *shader) {
  return shader && !shader->description.is_surface;
}

static inline bool shader_displaces(const Shader *shader) { return shader && shader->displaces; }

// Whether either stage has `word` outside its comments.
bool shader_mentions(const Shader *shader, const char *word);
