// The arrows, rings and boxes around the selected node. Each changes one number of it: an arrow
// runs along its parent's axis, a ring is one of its gimbals, and a box lies on its own axis.
#pragma once

#include "hud/inspector/target.h"

typedef struct {
  vec2s u, v;       // on the screen: a positive turn goes from the first to the second
  vec2s nearness;   // of those two to the eye
  bool turns_angle; // the node's `angle` is about this very axis, and so is what changes
  float sign;       // of that
} Ring;

// As they lie on the screen. An axis that is square on to the eye has length 1, and one with length
// 0 is not shown. A zeroed one shows nothing.
typedef struct {
  vec2s origin;
  vec2s arrows[3], boxes[3];
  Ring rings[3];
  unsigned scripted; // see property_bits
} Handles;

static const float BOX_REACH = 70; // pixels from the origin

Handles handles_of(Scene *scene, NodeIndex node, unsigned scripted);
DragTarget handles_target_at(const Handles *handles, vec2s point);

// In degrees.
float ring_angle_at(const Handles *handles, int axis, vec2s point);

void handles_draw(const Handles *handles, Painter *painter, DragTarget hovered);
// Only the one that is dragged. A ring shows how far it has `turned`, from the angle at its
// `start`.
void handles_draw_dragged(const Handles *handles, Painter *painter, DragTarget target, float start,
                          float turned);
