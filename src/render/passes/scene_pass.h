// Draws a scene from any viewpoint and into any target: the camera's picture, or a light's shadow
// map. Solid things come first, then see-through ones, then what ignores depth, and last the draw
// list.
#pragma once

#include "render/passes/bloom.h"
#include "render/passes/transparency.h"

// Redraws the picture in the target of `pass`.
typedef struct {
  bool (*draw)(void *context, const ScenePass *pass, Error *error);
  void *context;
} PictureFilter;

// What only a pass with colour has.
typedef struct {
  Transparency *transparency;
  Overlay *overlay;
  const DrawList *list;
  Bloom *bloom;         // may be NULL
  PictureFilter filter; // runs under the draw list, unless it is zeroed
} PictureParts;

// Call instances_begin_frame first. `parts` is NULL for a target with only depth. After a fault in
// one draw the rest are still drawn.
bool scene_pass_draw(NodeRenderer *node_renderer, const ScenePass *pass, const PictureParts *parts,
                     Error *error);
