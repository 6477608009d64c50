#include "hud/inspector/handles.h"

#include "scene/node/matrices.h"

// In pixels. Nothing is grabbed within CLEAR of the origin, which is left for the node itself.
static const float CLEAR = 22, RING_RADIUS = 55, ARROW_REACH = 105, HEAD_LENGTH = 15,
                   HEAD_WIDTH = 6;
static const float BOX_SIZE = 10, TILE_NEAR = 15, TILE_FAR = 33, GRAB = 6;
static const float SHORTEST_AXIS = 0.4F, FLATTEST_RING = 0.18F, FLATTEST_TILE = 0.25F;
static const Rgba RGBA_HELD = 0x9FA8B8B0, RGBA_LIT = 0xFFF3C4FF;
enum { RING_STEPS = 72 };

typedef struct {
  View view;
  vec3s origin, toward_eye;
  float pixel;
} Viewpoint;

static vec2s flatten(const Viewpoint *at, vec3s direction) {
  const float pixels = 16;
  vec3s end = glms_vec3_muladds(direction, pixels * at->pixel, at->origin);
  vec2s flat = glms_vec2_divs(
      glms_vec2_sub(on_screen(&at->view, end), on_screen(&at->view, at->origin)), pixels);
  return glms_vec2_divs(flat, fmaxf(glms_vec2_norm(flat), 1));
}

static vec2s axis_of(const Viewpoint *at, mat4s space, int axis) {
  vec2s flat = flatten(at, vector_unit(glms_vec3(space.col[axis])));
  return glms_vec2_norm(flat) >= SHORTEST_AXIS ? flat : VEC2(0, 0);
}

static Ring ring_of(const Viewpoint *at, const Scene *scene, NodeIndex node, mat4s space, int axis,
                    unsigned scripted) {
  const NodeDetail *detail = &scene->details.items[node];
  // The node is turned about z, then x, then y, so each gimbal is carried by those that come later.
  mat4s gimbal =
      matrix_euler(VEC3(axis == 2 ? detail->rotation.x : 0, axis != 1 ? detail->rotation.y : 0, 0));
  vec3s u = matrix_direction(space, glms_vec3(gimbal.col[(axis + 1) % 3]));
  vec3s v = matrix_direction(space, glms_vec3(gimbal.col[(axis + 2) % 3]));
  float longest = fmaxf(vector_length(u), vector_length(v));
  u = glms_vec3_divs(u, longest);
  v = glms_vec3_divs(v, longest);
  Ring ring = {.u = flatten(at, u),
               .v = flatten(at, v),
               .nearness =
                   VEC2(glms_vec3_dot(u, at->toward_eye), glms_vec3_dot(v, at->toward_eye))};
  if (!(fabsf(glms_vec2_cross(ring.u, ring.v)) >= FLATTEST_RING)) return (Ring){0};
  vec3s own = vector_unit(matrix_direction(matrix_euler(detail->rotation), detail->axis));
  float alignment = glms_vec3_dot(own, glms_vec3(gimbal.col[axis]));
  const Node *self = &scene->nodes.items[node];
  ring.turns_angle = self->angle != 0 && self->spin == 0 && fabsf(alignment) > 0.9999F &&
                     !property_parts(PROPERTY_ANGLE, scripted);
  ring.sign = ring.turns_angle ? copysignf(1, alignment) : 1;
  return ring;
}

Handles handles_of(Scene *scene, NodeIndex node, unsigned scripted) {
  mat4s parent = node_world_matrix(scene, scene->nodes.items[node].parent);
  Viewpoint at = {.view = scene_view(scene),
                  .origin = glms_vec3(node_world_matrix(scene, node).col[3])};
  at.pixel = pixel_at(&at.view, at.origin);
  if (!node_has_property(scene, node, PROPERTY_POSITION) || !(at.pixel > 0)) return (Handles){0};
  Handles handles = {.origin = on_screen(&at.view, at.origin), .scripted = scripted};
  at.toward_eye =
      glms_vec3_negate(view_ray(&at.view, handles.origin.x, handles.origin.y).direction);
  // A label is turned as the viewer sees it.
  bool is_label = scene->nodes.items[node].kind == NODE_LABEL;
  mat4s space = is_label ? glms_mat4_transpose(at.view.view) : parent;
  mat4s own = glms_mat4_mul(space, node_orientation(scene, node));
  for (int axis = 0; axis < 3; axis++) {
    handles.arrows[axis] = axis_of(&at, parent, axis);
    if (!node_has_property(scene, node, PROPERTY_SCALE)) continue;
    if (!is_label || axis != 2) handles.boxes[axis] = axis_of(&at, own, axis);
    if (!is_label || axis == 2)
      handles.rings[axis] = ring_of(&at, scene, node, space, axis, scripted);
  }
  return handles;
}

static bool is_shown(vec2s axis) { return axis.x != 0 || axis.y != 0; }

static vec2s along(const Handles *handles, vec2s axis, float reach) {
  return glms_vec2_muladds(axis, reach, handles->origin);
}

static vec2s ring_point(const Handles *handles, int axis, float degrees) {
  const Ring *ring = &handles->rings[axis];
  float angle = glm_rad(degrees);
  return glms_vec2_muladds(ring->v, RING_RADIUS * sinf(angle),
                           along(handles, ring->u, RING_RADIUS * cosf(angle)));
}

// One that faces the eye is all in front.
static bool is_in_front(const Ring *ring, float degrees) {
  return glms_vec2_norm(ring->nearness) < 0.6F ||
         ring->nearness.x * cosf(glm_rad(degrees)) + ring->nearness.y * sinf(glm_rad(degrees)) >
             -0.25F;
}

static float step_angle(int step) { return 360.0F * (float)step / RING_STEPS; }

static float distance_to_line(vec2s point, vec2s from, vec2s to) {
  vec2s way = glms_vec2_sub(to, from);
  float part = glms_vec2_dot(glms_vec2_sub(point, from), way) / fmaxf(glms_vec2_norm2(way), 1e-6F);
  return glms_vec2_distance(point, glms_vec2_muladds(way, glm_clamp_zo(part), from));
}

static float distance_to_ring(const Handles *handles, int axis, vec2s point) {
  float nearest = INFINITY;
  for (int step = 0; step < RING_STEPS; step++)
    if (is_in_front(&handles->rings[axis], step_angle(step)))
      nearest = fminf(nearest, distance_to_line(point, ring_point(handles, axis, step_angle(step)),
                                                ring_point(handles, axis, step_angle(step + 1))));
  return nearest;
}

static DragTarget target_of(const Handles *handles, TargetKind kind, int axis) {
  NodeProperty turned = handles->rings[axis].turns_angle ? PROPERTY_ANGLE : PROPERTY_ROTATION;
  NodeProperty straight = kind == TARGET_ARROW ? PROPERTY_POSITION : PROPERTY_SCALE;
  return (DragTarget){
      .kind = kind, .property = kind == TARGET_RING ? turned : straight, .part = axis};
}

static void take_if_nearer(DragTarget *best, float *least, DragTarget target, float distance) {
  if (distance >= *least) return;
  *best = target;
  *least = distance;
}

static float tile_area(const Handles *handles) {
  return glms_vec2_cross(handles->arrows[0], handles->arrows[2]);
}

static bool is_on_tile(const Handles *handles, vec2s point) {
  vec2s offset = glms_vec2_sub(point, handles->origin);
  float area = tile_area(handles);
  if (fabsf(area) < FLATTEST_TILE) return false;
  float x = glms_vec2_cross(offset, handles->arrows[2]) / area,
        z = glms_vec2_cross(handles->arrows[0], offset) / area;
  return fminf(x, z) > TILE_NEAR - 2 && fmaxf(x, z) < TILE_FAR + 2;
}

DragTarget handles_target_at(const Handles *handles, vec2s point) {
  if (is_on_tile(handles, point))
    return (DragTarget){.kind = TARGET_TILE, .property = PROPERTY_POSITION};
  DragTarget best = {0};
  float least = GRAB;
  for (int axis = 0; axis < 3 && glms_vec2_distance(point, handles->origin) >= CLEAR; axis++) {
    vec2s arrow = handles->arrows[axis], tip = along(handles, arrow, ARROW_REACH);
    vec2s head = glms_vec2_muladds(glms_vec2_normalize(arrow), -HEAD_LENGTH / 2, tip);
    vec2s box = along(handles, handles->boxes[axis], BOX_REACH);
    if (is_shown(arrow))
      take_if_nearer(&best, &least, target_of(handles, TARGET_ARROW, axis),
                     fminf(distance_to_line(point, handles->origin, tip),
                           glms_vec2_distance(point, head) - HEAD_WIDTH));
    if (is_shown(handles->boxes[axis]))
      take_if_nearer(&best, &least, target_of(handles, TARGET_BOX, axis),
                     3 * (glms_vec2_distance(point, box) - BOX_SIZE * 0.7F));
    if (is_shown(handles->rings[axis].u))
      take_if_nearer(&best, &least, target_of(handles, TARGET_RING, axis),
                     distance_to_ring(handles, axis, point) + 1);
  }
  return best;
}

float ring_angle_at(const Handles *handles, int axis, vec2s point) {
  const Ring *ring = &handles->rings[axis];
  vec2s offset = glms_vec2_sub(point, handles->origin);
  float area = glms_vec2_cross(ring->u, ring->v);
  return glm_deg(
      atan2f(glms_vec2_cross(ring->u, offset) / area, glms_vec2_cross(offset, ring->v) / area));
}

static Rgba color_of(const Handles *handles, TargetKind kind, int axis, bool is_lit) {
  NodeProperty property = target_of(handles, kind, axis).property;
  if (property != PROPERTY_ANGLE && property_parts(property, handles->scripted) >> axis & 1)
    return RGBA_HELD;
  return is_lit ? RGBA_LIT : RGBA_AXES[axis];
}

// A soft dark edge first, and then the line.
static void draw_ring(const Handles *handles, Painter *painter, int axis, bool is_lit) {
  Rgba color = color_of(handles, TARGET_RING, axis, is_lit);
  for (int i = 0; is_shown(handles->rings[axis].u) && i < 2 * RING_STEPS; i++) {
    int step = i % RING_STEPS;
    vec2s from = ring_point(handles, axis, step_angle(step)),
          to = ring_point(handles, axis, step_angle(step + 1));
    bool is_edge = i < RING_STEPS;
    if (is_lit || is_in_front(&handles->rings[axis], step_angle(step)))
      paint_line(painter, from, to, (is_lit ? 2.8F : 2) + (is_edge ? 1.6F : 0),
                 is_edge ? rgba_faded(RGBA_HALO, 0x48) : color);
    else if (!is_edge)
      paint_line(painter, from, to, 1, rgba_faded(color, 0x48));
  }
}

static void draw_arrow(const Handles *handles, Painter *painter, int axis, bool is_lit) {
  static const char *const NAMES[] = {"x", "y", "z"};
  vec2s arrow = handles->arrows[axis], way = glms_vec2_normalize(arrow), side = VEC2(-way.y, way.x);
  if (!is_shown(arrow)) return;
  Rgba color = color_of(handles, TARGET_ARROW, axis, is_lit);
  vec2s tip = along(handles, arrow, ARROW_REACH), neck = glms_vec2_muladds(way, -HEAD_LENGTH, tip);
  vec2s head[] = {tip, glms_vec2_muladds(side, HEAD_WIDTH, neck),
                  glms_vec2_muladds(side, -HEAD_WIDTH, neck)};
  vec2s foot = along(handles, way, CLEAR / 2);
  paint_line(painter, foot, neck, is_lit ? 4.8F : 4, RGBA_HALO);
  paint_outline(painter, head, 3, 2, RGBA_HALO);
  paint_line(painter, foot, neck, is_lit ? 3 : 2.2F, color);
  paint_polygon(painter, head, 3, color);
  vec2s name = glms_vec2_muladds(way, 8, tip);
  paint_disc(painter, name, 7, rgba_faded(RGBA_PANEL, 0xB0));
  paint_text(painter, style_in(STYLE_SMALL, color), (Rect){name.x - 8, name.y - 9, 16, 16},
             ALIGN_CENTER, NAMES[axis]);
}

static void draw_box(const Handles *handles, Painter *painter, int axis, bool is_lit) {
  if (!is_shown(handles->boxes[axis])) return;
  vec2s center = along(handles, handles->boxes[axis], BOX_REACH);
  float half = BOX_SIZE / 2 + (is_lit ? 1.0F : 0.0F);
  Rect box = {center.x - half, center.y - half, 2 * half, 2 * half};
  paint_box(painter, rect_inset(box, -1, -1), 3, rgba_faded(RGBA_HALO, 0xA0));
  paint_box(painter, box, 2, color_of(handles, TARGET_BOX, axis, is_lit));
}

static void draw_tile(const Handles *handles, Painter *painter, bool is_lit) {
  if (fabsf(tile_area(handles)) < FLATTEST_TILE) return;
  int first = tile_area(handles) > 0 ? 0 : 2; // so that the corners go clockwise
  vec2s corners[4];
  for (int i = 0; i < 4; i++)
    corners[i] = glms_vec2_muladds(
        handles->arrows[2 - first], i < 2 ? TILE_NEAR : TILE_FAR,
        along(handles, handles->arrows[first], i == 1 || i == 2 ? TILE_FAR : TILE_NEAR));
  Rgba color = is_lit ? RGBA_LIT : RGBA_TEXT;
  paint_outline(painter, corners, 4, 3, rgba_faded(RGBA_HALO, 0x48));
  paint_polygon(painter, corners, 4, rgba_faded(color, is_lit ? 0xD0 : 0x70));
  paint_outline(painter, corners, 4, 1.2F, color);
}

void handles_draw(const Handles *handles, Painter *painter, DragTarget hovered) {
  draw_tile(handles, painter, hovered.kind == TARGET_TILE);
  for (int axis = 0; axis < 3; axis++)
    draw_ring(handles, painter, axis, target_is(hovered, TARGET_RING, axis));
  for (int axis = 0; axis < 3; axis++)
    draw_arrow(handles, painter, axis, target_is(hovered, TARGET_ARROW, axis));
  for (int axis = 0; axis < 3; axis++)
    draw_box(handles, painter, axis, target_is(hovered, TARGET_BOX, axis));
}

static DrawVertex solid_vertex(const Painter *painter, vec2s point, Rgba color) {
  return painter_vertex(painter, glms_vec2_scale(point, painter->scale),
                        VEC2(ATLAS_SOLID, ATLAS_SOLID), color);
}

static void draw_sector(const Handles *handles, Painter *painter, int axis, float start,
                        float turned) {
  Rgba color = rgba_faded(RGBA_AXES[axis], 0x60);
  float shown = fmodf(turned, 360);
  DrawVertex center = solid_vertex(painter, handles->origin, color);
  for (int step = 0; step < RING_STEPS; step++) {
    vec2s from = ring_point(handles, axis, start + shown * step_angle(step) / 360);
    vec2s to = ring_point(handles, axis, start + shown * step_angle(step + 1) / 360);
    paint_quad(painter, center, solid_vertex(painter, from, color),
               solid_vertex(painter, to, color), center);
  }
  paint_line(painter, handles->origin, ring_point(handles, axis, start), 1, RGBA_AXES[axis]);
  paint_line(painter, handles->origin, ring_point(handles, axis, start + turned), 2, RGBA_LIT);
}

void handles_draw_dragged(const Handles *handles, Painter *painter, DragTarget target, float start,
                          float turned) {
  int axis = target.part;
  if (target.kind == TARGET_TILE) {
    draw_tile(handles, painter, true);
    draw_arrow(handles, painter, 0, false);
    draw_arrow(handles, painter, 2, false);
  } else if (target.kind == TARGET_RING) {
    draw_sector(handles, painter, axis, start, turned);
    draw_ring(handles, painter, axis, true);
  } else if (target.kind == TARGET_ARROW || target.kind == TARGET_BOX) {
    vec2s way =
        glms_vec2_normalize((target.kind == TARGET_ARROW ? handles->arrows : handles->boxes)[axis]);
    float far = painter->window.width + painter->window.height;
    if (is_shown(way))
      paint_line(painter, along(handles, way, -far), along(handles, way, far), 1,
                 rgba_faded(RGBA_AXES[axis], 0xB0));
    (target.kind == TARGET_ARROW ? draw_arrow : draw_box)(handles, painter, axis, true);
  }
}
