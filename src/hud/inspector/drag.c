#include "hud/inspector/drag.h"

#include "hud/inspector/light_marks.h"
#include "hud/panels/color_picker.h"
#include "scene/node/matrices.h"
#include "scene/resting.h"
#include "scene/screen_layer.h"

static const float SNAP_LENGTH = 0.5F, SNAP_DEGREES = 15, SNAP_PIXELS = 10;
static const float UNSEEN = 0.7F; // pixels along each axis, which make one across the screen
static const float EXACT = 1e-4F; // the tolerance of a snapped number

// Of the dragged node, as it is now.
typedef struct {
  Scene *scene;
  NodeIndex node;
  View view;
  mat4s parent;
  vec2s point; // the pointer
} Dragging;

static mat4s parent_of(const Scene *scene, NodeIndex node) {
  return node_world_matrix(scene, scene->nodes.items[node].parent);
}

// At that point, along each of the parent's axes.
static vec3s position_tolerance(const View *view, mat4s parent, vec3s point) {
  vec3s tolerance;
  for (int i = 0; i < 3; i++)
    tolerance.raw[i] = UNSEEN * fabsf(pixel_at(view, point)) /
                       fmaxf(vector_length(glms_vec3(parent.col[i])), 1e-9F);
  return tolerance;
}

// Where the pointer meets the plane through `point` that is parallel to the screen.
static vec3s on_plane(const View *view, vec2s pointer, vec3s point) {
  Ray ray = view_ray(view, pointer.x, pointer.y);
  float distance = glms_vec3_dot(glms_vec3_sub(point, ray.origin), view->forward) /
                   glms_vec3_dot(ray.direction, view->forward);
  return glms_vec3_muladds(ray.direction, distance, ray.origin);
}

Drag drag_begin(Scene *scene, NodeIndex node, DragTarget target, const Handles *handles,
                vec2s point, vec3s grabbed, vec3s hsv) {
  vec3s from = node_properties(scene, node).of[target.property];
  View view = scene_view(scene);
  Drag drag = {
      .target = target,
      .change = {node_id(scene, node), target.property, from, from, glms_vec3_broadcast(EXACT)},
      .start = point,
      .has_begun = target.kind == TARGET_SHADE || target.kind == TARGET_HUE,
      .handles = *handles,
      .grabbed = grabbed,
      .hsv = hsv};
  drag.offset = glms_vec3_sub(glms_vec3(node_world_matrix(scene, node).col[3]),
                              on_plane(&view, point, grabbed));
  if (target.kind == TARGET_RING)
    drag.start_angle = drag.last_angle = ring_angle_at(handles, target.part, point);
  return drag;
}

static void move_freely(Drag *drag, const Dragging *at) {
  mat4s to_parent;
  if (!matrix_invert(at->parent, &to_parent)) return;
  vec3s origin = glms_vec3_add(on_plane(&at->view, at->point, drag->grabbed), drag->offset);
  drag->change.to = matrix_point(to_parent, origin);
  drag->change.tolerance = position_tolerance(&at->view, at->parent, drag->grabbed);
}

// With no anchor its side of the picture stays, since the sign says which that is.
static void move_on_screen(Drag *drag, const Dragging *at) {
  bool keeps_sign = screen_counts_by_sign(at->scene, at->node);
  ScreenFrame around = screen_place_of(at->scene, at->node).around;
  vec2s moved = frame_own_direction(&around, glms_vec2_sub(at->point, drag->start));
  for (int i = 0; i < 2 && isfinite(moved.raw[i]); i++) {
    float from = drag->change.from.raw[i], to = from + moved.raw[i];
    if (keeps_sign) to = signbit(from) ? fminf(to, fmaxf(from, -1)) : fmaxf(to, 0);
    drag->change.to.raw[i] = to;
  }
  drag->change.tolerance = glms_vec3_broadcast(0.5F);
}

// The mark stays on the half of its sphere on which it began.
static void aim_light(Drag *drag, const Dragging *at) {
  vec3s center = at->scene->camera.target;
  vec2s pointer =
      glms_vec2_add(at->point, glms_vec2_sub(on_screen(&at->view, drag->grabbed), drag->start));
  Ray ray = view_ray(&at->view, pointer.x, pointer.y);
  float radius = light_marks_radius(at->scene),
        along = glms_vec3_dot(glms_vec3_sub(center, ray.origin), ray.direction);
  float aside = glms_vec3_distance(glms_vec3_muladds(ray.direction, along, ray.origin), center);
  vec2s began = on_screen(&at->view, drag->grabbed);
  float side = glms_vec3_dot(glms_vec3_sub(drag->grabbed, center),
                             view_ray(&at->view, began.x, began.y).direction);
  along += copysignf(sqrtf(fmaxf(radius * radius - aside * aside, 0)), side);
  mat4s to_own;
  if (!matrix_invert(node_world_matrix(at->scene, at->node), &to_own)) return;
  vec3s way = matrix_direction(
      to_own, glms_vec3_sub(center, glms_vec3_muladds(ray.direction, along, ray.origin)));
  float length = vector_length(drag->change.from);
  drag->change.to = glms_vec3_scale(vector_unit(way), length);
  drag->change.tolerance = glms_vec3_broadcast(length * 0.005F);
}

// How far along the line the point is that is nearest to the pointer on the screen. Not a number
// past where the line vanishes.
static float place_on_line(const View *view, vec3s origin, vec3s way, vec2s pointer) {
  vec2s start = on_screen(view, origin);
  float step = 16 * pixel_at(view, origin) / vector_length(way);
  vec2s flat = glms_vec2_normalize(
      glms_vec2_sub(on_screen(view, glms_vec3_muladds(way, step, origin)), start));
  vec2s nearest =
      glms_vec2_muladds(flat, glms_vec2_dot(glms_vec2_sub(pointer, start), flat), start);
  Ray ray = view_ray(view, nearest.x, nearest.y);
  vec3s normal = glms_vec3_cross(ray.direction, glms_vec3_cross(way, ray.direction));
  float place =
      glms_vec3_dot(glms_vec3_sub(ray.origin, origin), normal) / glms_vec3_dot(way, normal);
  return pixel_at(view, glms_vec3_muladds(way, place, origin)) > 0 ? place : NAN;
}

static void move_along(Drag *drag, const Dragging *at) {
  int axis = drag->target.part;
  vec3s origin = matrix_point(at->parent, drag->change.from), way = glms_vec3(at->parent.col[axis]);
  float moved = place_on_line(&at->view, origin, way, at->point) -
                place_on_line(&at->view, origin, way, drag->start);
  drag->change.to.raw[axis] += moved;
  drag->change.tolerance =
      position_tolerance(&at->view, at->parent, glms_vec3_muladds(way, moved, origin));
}

// Where the pointer meets the level of the node, in its parent's space. Not a number above the
// horizon.
static vec3s on_level(const Dragging *at, mat4s to_parent, float level, vec2s pointer) {
  Ray ray = view_ray(&at->view, pointer.x, pointer.y);
  vec3s start = matrix_point(to_parent, ray.origin),
        way = matrix_direction(to_parent, ray.direction);
  vec3s point = glms_vec3_muladds(way, (level - start.y) / way.y, start);
  return pixel_at(&at->view, matrix_point(at->parent, point)) > 0 ? point
                                                                  : glms_vec3_broadcast(NAN);
}

static void slide(Drag *drag, const Dragging *at) {
  mat4s to_parent;
  if (!matrix_invert(at->parent, &to_parent)) return;
  NodeChange *change = &drag->change;
  vec3s moved = glms_vec3_sub(on_level(at, to_parent, change->from.y, at->point),
                              on_level(at, to_parent, change->from.y, drag->start));
  change->to = glms_vec3_add(change->from, VEC3(moved.x, 0, moved.z));
  change->tolerance =
      position_tolerance(&at->view, at->parent, matrix_point(at->parent, change->to));
}

static void turn(Drag *drag, const Dragging *at) {
  const Ring *ring = &drag->handles.rings[drag->target.part];
  float angle = ring_angle_at(&drag->handles, drag->target.part, at->point);
  drag->turned += remainderf(angle - drag->last_angle, 360);
  drag->last_angle = angle;
  drag->change.to.raw[ring->turns_angle ? 0 : drag->target.part] += ring->sign * drag->turned;
  drag->change.tolerance = glms_vec3_broadcast(0.5F);
}

// It stops short of 0, from which there would be no way back.
static void stretch(Drag *drag, const Dragging *at) {
  int axis = drag->target.part;
  vec2s box = drag->handles.boxes[axis];
  float reach = BOX_REACH * glms_vec2_norm(box), from = drag->change.from.raw[axis];
  float moved = glms_vec2_dot(glms_vec2_sub(at->point, drag->start), glms_vec2_normalize(box));
  float unit = from != 0 ? from : 1;
  drag->change.to.raw[axis] = from + unit * fmaxf(moved / reach, from != 0 ? 2 / reach - 1 : 0);
  drag->change.tolerance = glms_vec3_broadcast(fabsf(unit) / reach / 2);
}

static void slide_number(Drag *drag, const Dragging *at) {
  int part = drag->target.part;
  NodeProperty property = drag->target.property;
  float step = property == PROPERTY_ROTATION || property == PROPERTY_SCREEN ? 1 : 0.01F;
  if (property == PROPERTY_POSITION) { // the power of ten that is nearest to a pixel
    vec3s origin = matrix_point(at->parent, drag->change.from);
    step = powf(
        10, roundf(log10f(position_tolerance(&at->view, at->parent, origin).raw[part] / UNSEEN)));
  }
  drag->change.to.raw[part] += step * roundf(at->point.x - drag->start.x);
  drag->change.tolerance = glms_vec3_broadcast(step * 0.499F);
}

static void pick_color(Drag *drag, const Dragging *at) {
  drag->hsv = picker_pick((PickerPart){drag->target.kind == TARGET_HUE, drag->target.area},
                          drag->hsv, at->point);
  drag->change.to = picker_color(drag->hsv);
  drag->change.tolerance = glms_vec3_broadcast(0.5F / 255);
}

static void snap(NodeChange *change) {
  static const float STEPS[PROPERTY_COUNT] = {SNAP_LENGTH,  SNAP_DEGREES, SNAP_LENGTH, 0,
                                              SNAP_DEGREES, SNAP_PIXELS,  0.1F};
  float step = STEPS[change->property];
  unsigned parts = change_parts(change);
  for (int i = 0; i < 3 && step > 0; i++) {
    float snapped = step * roundf(change->to.raw[i] / step);
    bool needs_sign = change->property == PROPERTY_SCALE ||
                      (change->property == PROPERTY_SCREEN && change->to.raw[i] < 0);
    if (needs_sign && snapped == 0) snapped = copysignf(step, change->to.raw[i]);
    change->to.raw[i] = parts >> i & 1 ? snapped : change->from.raw[i];
    change->tolerance.raw[i] = fminf(change->tolerance.raw[i], EXACT);
  }
}

static void scale_evenly(NodeChange *change, int axis) {
  float factor = change->to.raw[axis] / change->from.raw[axis],
        share = change->tolerance.raw[axis] / change->from.raw[axis];
  if (!isfinite(factor)) return;
  change->to = glms_vec3_scale(change->from, factor);
  change->tolerance = glms_vec3_maxv(glms_vec3_abs(glms_vec3_scale(change->from, share)),
                                     glms_vec3_broadcast(1e-9F));
}

static void follow_target(Drag *drag, const Dragging *at) {
  switch (drag->target.kind) {
  case TARGET_ARROW: move_along(drag, at); break;
  case TARGET_TILE: slide(drag, at); break;
  case TARGET_RING: turn(drag, at); break;
  case TARGET_BOX: stretch(drag, at); break;
  case TARGET_NUMBER: slide_number(drag, at); break;
  case TARGET_SHADE:
  case TARGET_HUE: pick_color(drag, at); break;
  case TARGET_BODY:
    if (drag->target.property == PROPERTY_POSITION) move_freely(drag, at);
    if (drag->target.property == PROPERTY_SCREEN) move_on_screen(drag, at);
    if (drag->target.property == PROPERTY_DIRECTION) aim_light(drag, at);
    break;
  default: break;
  }
}

void drag_follow(Drag *drag, Scene *scene, vec2s point, unsigned modifiers) {
  NodeIndex node = node_from_id(scene, drag->change.node);
  if (!node || !drag->has_begun) return;
  NodeChange *change = &drag->change, last = *change;
  change->to = change->from;
  follow_target(drag, &(Dragging){scene, node, scene_view(scene), parent_of(scene, node), point});
  if (modifiers & MOD_CTRL) snap(change);
  if (modifiers & MOD_SHIFT && change->property == PROPERTY_SCALE)
    scale_evenly(change, drag->target.part);
  bool has_no_way = change->property == PROPERTY_DIRECTION && vector_length(change->to) < 0.005F;
  if (has_no_way || !glms_vec3_isvalid(change->to) || !(glms_vec3_min(change->tolerance) > 0))
    *change = last;
}

bool change_to_rest(Scene *scene, NodeIndex node, NodeChange *change) {
  mat4s parent = parent_of(scene, node), to_parent;
  float distance = 0;
  if (!node_has_property(scene, node, PROPERTY_POSITION) || !matrix_invert(parent, &to_parent) ||
      !node_distance_to_rest(scene, node, &distance))
    return false;
  View view = scene_view(scene);
  vec3s from = node_properties(scene, node).of[PROPERTY_POSITION];
  // A gap must not show from closer by either.
  vec3s tolerance =
      glms_vec3_scale(position_tolerance(&view, parent, matrix_point(parent, from)), 0.1F);
  *change = (NodeChange){node_id(scene, node), PROPERTY_POSITION, from,
                         glms_vec3_add(from, matrix_direction(to_parent, VEC3(0, -distance, 0))),
                         glms_vec3_maxv(tolerance, glms_vec3_broadcast(1e-6F))};
  return true;
}
