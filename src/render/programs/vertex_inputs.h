// The inputs of a program's vertex stage, and which of a mesh's lists fills each.
#pragma once

#include "render/gpu/meshes.h"

typedef struct {
  char name[ATTRIBUTE_NAME_SIZE];
  Attribute attribute; // as its name tells, or ATTRIBUTE_COUNT
  bool is_guess;       // so that a mesh's own attribute of that name comes first
  GLenum type;         // of each number: GL_FLOAT, GL_INT or GL_UNSIGNED_INT
  size_t width;
  GLuint location;
} VertexInput;

enum { VERTEX_INPUT_LIMIT = 16 };

typedef struct {
  VertexInput items[VERTEX_INPUT_LIMIT];
  size_t count;
} VertexInputs;

// Lists those of a freshly linked program. In all of these, `shader` is the user's, or NULL.
bool vertex_inputs_find(VertexInputs *inputs, GLuint program, const Shader *shader, Error *error);

// Fails, at the line of an input, if the geometry has nothing that fits it.
bool vertex_inputs_check(const VertexInputs *inputs, const Shader *shader, const Geometry *geometry,
                         Error *error);

// Checks them, and feeds them from a geometry whose buffers are bound. Stop them after the draw,
// whatever the result.
bool vertex_inputs_feed(const VertexInputs *inputs, const Shader *shader, GpuCache *meshes,
                        const Geometry *geometry, Error *error);
void vertex_inputs_stop(const VertexInputs *inputs);

// Gives each an ordinary value, for a draw with no mesh.
void vertex_inputs_make_up(const VertexInputs *inputs);
