// Draws over the whole of a target.
#pragma once

#include "render/passes/node_renderer.h"

// A zeroed one is ready.
typedef struct {
  Geometry *square;
} Sheet;

void sheet_free(Sheet *sheet);

// With the program in use, into the target that has been begun. `material` may be NULL.
bool sheet_draw(Sheet *sheet, NodeRenderer *node_renderer, const Program *program,
                const Material *material, Error *error);

// As in shaders/copy.frag.
typedef enum {
  COPY_EXACT,
  COPY_OTHER_ALPHA, // to or from a target that keeps its alpha
  COPY_AS_LIGHT,
  COPY_IF_DIFFERENT, // only the pixels that `other` does not have too
  COPY_STRAIGHT,     // from a target that keeps its alpha, to colours as a picture's file has them
} CopyKind;

typedef struct {
  CopyKind kind;
  const Target *from, *to, *other; // of one size. The last may be NULL
} Copy;

// Reaches every sample of `to`, and leaves its depth alone.
bool sheet_copy(Sheet *sheet, NodeRenderer *node_renderer, Copy copy, Error *error);
