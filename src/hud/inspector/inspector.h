// Selects a node, shows it, and turns drags on it into the changes that they ask for.
#pragma once

#include "hud/gizmos/click_selection.h"
#include "hud/inspector/drag.h"
#include "hud/labels/labels.h"
#include "hud/panels/frame.h"
#include "hud/panels/scroll_area.h"

// A zeroed one has nothing selected.
typedef struct {
  Selection selection;
  Scroll scroll;
  Drag drag;
  bool shows_picker;
  vec3s hsv;        // of the last pick
  vec2s let_go_at;  // where the node itself was last clicked or dropped
  bool was_clicked; // the first of those
} Inspector;

// What each call needs. All of it is borrowed.
typedef struct {
  const HudFrame *frame;
  const PlacedLabels *labels;
  ScrollArea area; // of the panel
} InspectorFrame;

// At the top left of `room`.
ScrollArea inspector_layout(const Inspector *inspector, Painter *painter, const HudFrame *frame,
                            Rect room);

// What a press there would take hold of, in the panel or in the scene.
DragTarget inspector_target_at(const Inspector *inspector, InspectorFrame at, vec2s point);

// For an event in the panel, or from a press on a target until its release. True if that ends a
// drag, which asks for `change`.
bool inspector_event(Inspector *inspector, InspectorFrame at, const Event *event,
                     NodeChange *change);

// Selects what is there. A second click in one place goes on to its parent.
void inspector_click(Inspector *inspector, InspectorFrame at, vec2s point);

// Whether a drag is under way, and what it asks for with the pointer and the scene as they are now.
bool inspector_follow_drag(Inspector *inspector, const HudFrame *frame, NodeChange *change);

// `pointer` is where to show it hovering.
void inspector_draw_marks(const Inspector *inspector, Painter *painter, InspectorFrame at,
                          vec2s pointer);
void inspector_draw_panel(const Inspector *inspector, Painter *painter, InspectorFrame at,
                          vec2s pointer);
