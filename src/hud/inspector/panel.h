// The inspector's panel for a node: its line, its numbers, the keys, and then its spaces.
#pragma once

#include "hud/inspector/target.h"
#include "hud/panels/frame.h"

typedef struct {
  const HudFrame *frame;
  NodeIndex node;
  vec3s point; // that was clicked, in its own space
  bool shows_picker, is_dragging;
  vec3s hsv;
} NodePanel;

static const float NODE_PANEL_WIDTH = 290;

// `content` is inside the padding.
float node_panel_height(const NodePanel *panel, Painter *painter, float width);
DragTarget node_panel_target_at(const NodePanel *panel, Rect content, vec2s point);
void node_panel_draw(const NodePanel *panel, Painter *painter, Rect content, DragTarget lit);

// The panel while nothing is selected.
static const float HINT_PANEL_WIDTH = 224;
float hint_panel_height(const HudFrame *frame);
void hint_panel_draw(Painter *painter, const HudFrame *frame, Rect content, bool node_is_gone);
