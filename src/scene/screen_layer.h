// Where panels, and labels on the screen, lie and in what order. Each is placed in the nearest
// panel above it, or else in the picture. All is in logical pixels from the top left.
#pragma once

#include "scene/data/scene.h"

// A rectangle of `sides` pixels of its own, which may be turned and scaled.
typedef struct {
  vec2s corner;      // its top left
  vec2s right, down; // what one of its own pixels comes to
  vec2s sides;
} ScreenFrame;

static inline vec2s frame_direction(const ScreenFrame *frame, vec2s own) {
  return glms_vec2_muladds(frame->right, own.x, glms_vec2_scale(frame->down, own.y));
}

// The other way. Not finite if the frame is flat.
static inline vec2s frame_own_direction(const ScreenFrame *frame, vec2s way) {
  vec2s own = {{glms_vec2_cross(way, frame->down), glms_vec2_cross(frame->right, way)}};
  return glms_vec2_divs(own, glms_vec2_cross(frame->right, frame->down));
}

static inline vec2s frame_point(const ScreenFrame *frame, vec2s own) {
  return glms_vec2_add(frame->corner, frame_direction(frame, own));
}

typedef struct {
  ScreenFrame around;
  vec2s point;
  vec2s anchor; // which part of the node is at `point`, from (0, 0) to (1, 1)
} ScreenPlace;

ScreenPlace screen_place_of(const Scene *scene, NodeIndex node);
// Whether the signs of its `screen` say from which sides that counts.
bool screen_counts_by_sign(const Scene *scene, NodeIndex node);

float label_size(const Scene *scene, NodeIndex label);  // with the default filled in
vec2s panel_sides(const Scene *scene, NodeIndex panel); // likewise
ScreenFrame panel_frame(const Scene *scene, NodeIndex panel);
float panel_radius(const Scene *scene, NodeIndex panel); // of its corners, as far as they have room

// Whether the point is within its outline. `own` gets the point in the panel's own pixels.
bool panel_holds(const Scene *scene, NodeIndex panel, vec2s point, vec2s *own);

// Puts all that show in `order`, on no budget, from back to front: as they were made, and each
// panel's contents right after it. If memory runs out, some are missing.
void screen_order(const Scene *scene, NodeList *order);

// The foremost shown and pickable panel at the point, or NODE_ROOT.
NodeIndex screen_pick(const Scene *scene, vec2s point, vec2s *own);
