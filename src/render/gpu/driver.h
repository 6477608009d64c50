// OpenGL 3.3 or OpenGL ES 3.0: the renderer uses only what both have.
#pragma once

#include <glad/gl.h>

#include "base/error.h"
#include "scene/material/material.h"

// Texture units. A user's samplers take those from UNIT_USER on. A shader that has no use for a
// material's pictures starts at UNIT_TEXTURE, so that 16 of its own fit in WebGL's 32.
typedef enum {
  UNIT_SCRATCH,
  UNIT_SKY_REFLECTED,
  UNIT_SHADOW_MAPS,
  UNIT_SHADES,
  UNIT_PENUMBRAS,
  UNIT_OCCLUSION,
  UNIT_PLACEMENTS,
  UNIT_MOTIONS,
  UNIT_BASES,
  UNIT_SPACES,
  UNIT_VERTICES,
  UNIT_ENDS,
  UNIT_LAYER_0, // and the next two: see DepthSlice
  UNIT_LAYER_1,
  UNIT_LAYER_2,
  UNIT_TEXTURE,
  UNIT_TEXTURE2,
  UNIT_MAPS, // one for each MapKind
  UNIT_USER = UNIT_MAPS + MAP_COUNT,
} Unit;

typedef enum { BLOCK_FRAME, BLOCK_LIGHTS } UniformBlock;

typedef struct {
  const char *name;
  int glsl_version; // as glsl_translate takes it
  int largest_texture, most_samples;
  int data_row_bits;   // a DataTexture's rows are 2 to this power wide
  int most_loop_turns; // that a user's shader may take for one vertex or pixel
  bool in_software;    // on our own threads, so that it can be waited for
  bool in_browser;
  bool draws_floats; // into a target
  size_t unflushed_vertices, flush_count;
  GLsync fences[10]; // of the last flushes
} Driver;

// Loads the functions of the current context into a zeroed `driver`.
bool driver_open(Driver *driver, GLADloadfunc loader, Error *error);
void driver_close(Driver *driver);

// Whether any call has failed for want of memory since this was last asked.
bool driver_ran_out_of_memory(const Driver *driver);

// All the fixed-function state that a draw depends on. A zeroed one has everything off.
typedef struct {
  GLenum depth_test; // such as GL_LESS
  bool writes_depth;
  bool blends;
  Blending blending; // if so
  Stencil stencil;
  bool screens;       // instead, it brightens what is there, by less the nearer that is to white
  bool is_black;      // whatever colour the shader gives
  bool keeps_alpha;   // as the target does
  GLenum hidden_side; // GL_BACK or GL_FRONT
  bool front_is_clockwise;
  bool offsets_depth; // surfaces step back a little, so that lines that lie on them show whole
  float line_width;   // in real pixels
} DrawState;

// Every pass calls this before it draws, so that none relies on what another has left.
void driver_set_state(DrawState state);

// Call after each draw of a scene's nodes.
void driver_note_draw(Driver *driver, size_t vertices);

// A buffer offset in the guise that OpenGL wants.
static inline const void *gl_offset(size_t offset) {
  return (const void *)offset; // NOLINT(performance-no-int-to-ptr)
}
