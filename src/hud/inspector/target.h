// What a drag has hold of, and the measures that the inspector's parts share.
#pragma once

#include "hud/draw/theme.h"
#include "scene/node/properties.h"
#include "scene/scene.h"

typedef enum {
  TARGET_NONE,
  TARGET_BODY,
  TARGET_ARROW,
  TARGET_TILE, // slides it along x and z at once
  TARGET_RING,
  TARGET_BOX, // scales
  TARGET_NUMBER,
  TARGET_SHADE, // the colour picker's square
  TARGET_HUE,
  TARGET_SWATCH, // these two are only clicked
  TARGET_PARENT,
} TargetKind;

// A zeroed one is of nothing.
typedef struct {
  TargetKind kind;
  NodeProperty property;
  int part;  // of it, or the axis of a ring
  Rect area; // in the panel
} DragTarget;

static inline bool target_is(DragTarget target, TargetKind kind, int part) {
  return target.kind == kind && target.part == part;
}

static const Rgba RGBA_AXES[3] = {0xFF5C61FF, 0x7BD94CFF, 0x4DA3FFFF};

static inline Rgba rgba_faded(Rgba color, unsigned alpha) { return (color & ~0xFFU) | alpha; }

// The size of a pixel at that point, in world units. Not above 0 behind the eye.
static inline float pixel_at(const View *view, vec3s point) {
  float w = glms_mat4_mulv(view->view_projection, glms_vec4(point, 1)).w;
  return 2 * w / (fabsf(view->projection.m11) * view->height);
}

static inline vec2s on_screen(const View *view, vec3s point) {
  return glms_vec2(view_project(view, point));
}
