#include "hud/inspector/inspector.h"

#include "hud/inspector/light_marks.h"
#include "hud/inspector/panel.h"
#include "hud/inspector/pointing.h"
#include "hud/panels/color_picker.h"
#include "scene/node/matrices.h"
#include "scene/resting.h"

static const float SAME_PLACE = 4; // in pixels

static NodeIndex selected_node(const Inspector *inspector, const HudFrame *frame) {
  return node_from_id(frame->scene, inspector->selection.id);
}

static NodePanel panel_of(const Inspector *inspector, const HudFrame *frame) {
  NodeIndex node = selected_node(inspector, frame);
  const Drag *drag = &inspector->drag;
  bool picks = drag->target.kind == TARGET_SHADE || drag->target.kind == TARGET_HUE;
  vec3s color = node_properties(frame->scene, node).of[PROPERTY_COLOR];
  return (NodePanel){frame,
                     node,
                     inspector->selection.point,
                     inspector->shows_picker,
                     drag->has_begun,
                     picks ? drag->hsv : picker_hsv(color, inspector->hsv)};
}

ScrollArea inspector_layout(const Inspector *inspector, Painter *painter, const HudFrame *frame,
                            Rect room) {
  if (!selected_node(inspector, frame))
    return scroll_area_within(room, HINT_PANEL_WIDTH, 2 * PADDING + hint_panel_height(frame));
  NodePanel panel = panel_of(inspector, frame);
  float width = fminf(NODE_PANEL_WIDTH, room.width) - 2 * PADDING;
  return scroll_area_within(room, NODE_PANEL_WIDTH,
                            2 * PADDING + node_panel_height(&panel, painter, width));
}

static Rect content_of(const Inspector *inspector, InspectorFrame at) {
  return rect_inset(scroll_area_content(at.area, &inspector->scroll), PADDING, PADDING);
}

static Handles handles_for(const Inspector *inspector, const HudFrame *frame) {
  NodeIndex node = selected_node(inspector, frame);
  return node && frame_edits(frame) ? handles_of(frame->scene, node, frame->edit->scripted)
                                    : (Handles){0};
}

static DragTarget body_target(const Scene *scene, NodeIndex node) {
  DragTarget target = {.kind = TARGET_BODY, .property = PROPERTY_POSITION};
  if (node_has_property(scene, node, PROPERTY_SCREEN)) target.property = PROPERTY_SCREEN;
  if (light_mark_is_sun(scene, node)) target.property = PROPERTY_DIRECTION;
  return target;
}

static bool is_where_let_go(const Inspector *inspector, vec2s point) {
  return glms_vec2_distance(point, inspector->let_go_at) <= SAME_PLACE;
}

// A handle may appear under a pointer that has just clicked the node, and means to drag that.
static DragTarget target_unless_body(const Inspector *inspector, InspectorFrame at, vec2s point) {
  if (!selected_node(inspector, at.frame)) return (DragTarget){0};
  NodePanel panel = panel_of(inspector, at.frame);
  if (rect_holds(at.area.rect, point))
    return node_panel_target_at(&panel, content_of(inspector, at), point);
  Handles handles = handles_for(inspector, at.frame);
  return is_where_let_go(inspector, point) ? (DragTarget){0} : handles_target_at(&handles, point);
}

DragTarget inspector_target_at(const Inspector *inspector, InspectorFrame at, vec2s point) {
  Scene *scene = at.frame->scene;
  NodeIndex node = selected_node(inspector, at.frame);
  DragTarget target = target_unless_body(inspector, at, point);
  if (target.kind || !node || !frame_edits(at.frame) || rect_holds(at.area.rect, point))
    return target;
  bool is_on_body = node_is_within(scene, pointed_at(scene, at.labels, point, node).node, node);
  return is_on_body ? body_target(scene, node) : target;
}

static void select_parent(Inspector *inspector, Scene *scene, NodeIndex node) {
  Hit hit = {.point = matrix_point(node_world_matrix(scene, node), inspector->selection.point)};
  inspector->selection = selection_of(scene, scene->nodes.items[node].parent, &hit);
}

void inspector_click(Inspector *inspector, InspectorFrame at, vec2s point) {
  Scene *scene = at.frame->scene;
  NodeIndex node = selected_node(inspector, at.frame);
  Hit pointed = pointed_at(scene, at.labels, point, node);
  if (node && scene->nodes.items[node].parent && inspector->was_clicked &&
      is_where_let_go(inspector, point) && node_is_within(scene, pointed.node, node))
    select_parent(inspector, scene, node);
  else
    inspector->selection = selection_of(
        scene, pointed.node, scene->nodes.items[pointed.node].kind == NODE_LIGHT ? NULL : &pointed);
  inspector->let_go_at = point;
  inspector->was_clicked = true;
}

static void press(Inspector *inspector, InspectorFrame at, vec2s point) {
  Scene *scene = at.frame->scene;
  NodeIndex node = selected_node(inspector, at.frame);
  DragTarget target = inspector_target_at(inspector, at, point);
  inspector->drag = (Drag){0};
  if (target.kind == TARGET_SWATCH) inspector->shows_picker = !inspector->shows_picker;
  if (target.kind == TARGET_PARENT) select_parent(inspector, scene, node);
  if (target.kind == TARGET_NONE || target.kind >= TARGET_SWATCH) return;
  Handles handles = handles_for(inspector, at.frame);
  vec3s grabbed = target.kind == TARGET_BODY ? pointed_at(scene, at.labels, point, node).point
                                             : glms_vec3_zero();
  inspector->drag =
      drag_begin(scene, node, target, &handles, point, grabbed, panel_of(inspector, at.frame).hsv);
}

static bool release(Inspector *inspector, InspectorFrame at, const Event *event,
                    NodeChange *change) {
  Drag drag = inspector->drag;
  inspector->drag = (Drag){0};
  bool is_in_scene = drag.target.kind != TARGET_NONE && drag.target.kind < TARGET_NUMBER;
  if (event->click && is_in_scene) {
    // A click on a handle is for what lies under it, but one that misses keeps the selection.
    Inspector before = *inspector;
    inspector_click(inspector, at, event_point(event));
    if (!inspector->selection.id) *inspector = before;
  }
  if (!drag.has_begun || event->cancelled) return false;
  if (drag.target.kind == TARGET_BODY) inspector->let_go_at = event_point(event);
  inspector->was_clicked = false;
  inspector->hsv = drag.hsv;
  *change = drag.change;
  return true;
}

bool inspector_event(Inspector *inspector, InspectorFrame at, const Event *event,
                     NodeChange *change) {
  Drag *drag = &inspector->drag;
  bool is_for_panel = rect_holds(at.area.rect, event_point(event)) || inspector->scroll.held;
  if (!drag->target.kind && is_for_panel && scroll_area_event(at.area, &inspector->scroll, event))
    return false;
  if (event_presses(event)) press(inspector, at, event_point(event));
  if (event->kind == EVENT_MOVE && drag->target.kind)
    drag->has_begun |= at.frame->input->buttons[BUTTON_LEFT].dragged;
  drag_follow(drag, at.frame->scene, event_point(event), event->modifiers);
  return event_releases(event) && release(inspector, at, event, change);
}

bool inspector_follow_drag(Inspector *inspector, const HudFrame *frame, NodeChange *change) {
  const Input *input = frame->input;
  Drag *drag = &inspector->drag;
  if (drag->target.kind && !selected_node(inspector, frame)) *drag = (Drag){0};
  drag_follow(drag, frame->scene, VEC2(input->x, input->y), input_modifiers(input));
  *change = drag->change;
  return drag->has_begun;
}

void inspector_draw_marks(const Inspector *inspector, Painter *painter, InspectorFrame at,
                          vec2s pointer) {
  Scene *scene = at.frame->scene;
  NodeIndex node = selected_node(inspector, at.frame);
  const Drag *drag = &inspector->drag;
  Rect label = labels_place_of(at.labels, inspector->selection.id);
  if (label.height > 0) {
    paint_border(painter, rect_inset(label, -5, -3), CONTROL_RADIUS + 1, RGBA_HALO);
    paint_border(painter, rect_inset(label, -4, -2), CONTROL_RADIUS, RGBA_SELECTION);
  }
  selection_draw(inspector->selection, painter, scene);
  Handles handles = handles_for(inspector, at.frame);
  if (drag->has_begun)
    handles_draw_dragged(drag->target.kind == TARGET_RING ? &drag->handles : &handles, painter,
                         drag->target, drag->start_angle, drag->turned);
  else
    handles_draw(&handles, painter, target_unless_body(inspector, at, pointer));
  light_marks_draw(painter, scene, node);
}

void inspector_draw_panel(const Inspector *inspector, Painter *painter, InspectorFrame at,
                          vec2s pointer) {
  if (at.area.rect.height <= 0) return;
  scroll_area_begin(painter, at.area, RGBA_PANEL);
  if (selected_node(inspector, at.frame)) {
    NodePanel panel = panel_of(inspector, at.frame);
    DragTarget lit = inspector->drag.target.kind ? inspector->drag.target
                                                 : target_unless_body(inspector, at, pointer);
    node_panel_draw(&panel, painter, content_of(inspector, at), lit);
  } else {
    hint_panel_draw(painter, at.frame, content_of(inspector, at), inspector->selection.id);
  }
  scroll_area_end(painter, at.area, &inspector->scroll);
}
