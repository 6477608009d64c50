#include "hud/labels/labels.h"

#include <float.h>
#include <stdlib.h>

#include "hud/draw/text.h"
#include "hud/labels/screen_panel.h"
#include "scene/node/appearance.h"
#include "scene/node/hierarchy.h"
#include "scene/node/transform.h"

struct PlacedLabel {
  NodeIndex node;
  NodeId id;
  float distance; // from the eye; on the screen, less than any
  float depth;
  float fog;         // the share of it that is hidden
  vec2s point;       // on the screen
  vec2s anchor;      // which part of the text is at `point`: (0, 0) is its top left
  float align;       // likewise, of each line within the widest
  vec2s size;        // on the screen, of a square as high as a line
  vec2s right, down; // the text's own axes on the screen, which its rotation shortens and turns
  bool lets_clicks_through;
  Rect covered; // once it is drawn
};

static const float ANCHORS[] = {
    [LABEL_ALIGN_LEFT] = 0, [LABEL_ALIGN_CENTER] = 0.5F, [LABEL_ALIGN_RIGHT] = 1};

static const Label *label_of(const Scene *scene, NodeIndex node) {
  return &scene->details.items[node].extra->label;
}

// Its own rotation is as the viewer sees it, with +z toward the viewer. Its parents' do not count.
static void turn(PlacedLabel *placed, const Scene *scene) {
  mat4s local = node_local_matrix(scene, placed->node);
  vec3s x = vector_unit(glms_vec3(local.col[0])), y = vector_unit(glms_vec3(local.col[1]));
  placed->right = VEC2(x.x, -x.y);
  placed->down = VEC2(-y.x, y.y);
}

static bool is_level(const PlacedLabel *placed) {
  return placed->right.x == 1 && placed->down.y == 1 && placed->size.x == placed->size.y;
}

static bool is_on_screen(const PlacedLabel *placed) { return isinf(placed->distance); }

// Takes one of the text's axes through its panel's turn, and gives by how much that stretches it.
static float carry_axis(const ScreenFrame *around, vec2s *axis) {
  vec2s carried = frame_direction(around, *axis);
  float stretch = glms_vec2_norm(carried) / glms_vec2_norm(*axis);
  *axis = glms_vec2_divs(carried, stretch);
  return stretch;
}

static void place_on_screen(PlacedLabel *placed, const Scene *scene) {
  ScreenPlace place = screen_place_of(scene, placed->node);
  placed->anchor = place.anchor;
  placed->point = place.point;
  turn(placed, scene);
  mat4s local = node_local_matrix(scene, placed->node);
  float size = label_size(scene, placed->node);
  placed->size = VEC2(
      size * vector_length(glms_vec3(local.col[0])) * carry_axis(&place.around, &placed->right),
      size * vector_length(glms_vec3(local.col[1])) * carry_axis(&place.around, &placed->down));
}

// Planes that follow the scene know nothing of labels, so only those that were set cut one off.
static bool is_cut_off(const Camera *camera, float depth) {
  return (depth < 0 && (camera->near.set || camera->has_matrix)) ||
         (depth > 1 && (camera->far.set || camera->has_matrix));
}

// The scale of a line or an arrow is only its length and thickness, and must not stretch its name.
static mat4s sizing_matrix(const Scene *scene, NodeIndex label, mat4s world) {
  const Node *parent = &scene->nodes.items[scene->nodes.items[label].parent];
  if (parent->kind != NODE_LINE && parent->kind != NODE_ARROW) return world;
  return glms_mat4_mul(node_world_matrix(scene, parent->parent), node_local_matrix(scene, label));
}

static bool place_in_world(PlacedLabel *placed, const Scene *scene, const View *view) {
  mat4s world = node_world_matrix(scene, placed->node);
  PointTrace trace = view_trace(view, world, VEC3(0, 0, 0));
  if (!(trace.clip.w > 0) || is_cut_off(&scene->camera, trace.window.z)) return false;
  float size = label_size(scene, placed->node) / trace.clip.w / 2;
  bool tested = scene->settings.depth_test && node_material(scene, placed->node)->depth_test;
  placed->distance = -trace.view.z;
  placed->fog = fog_share(&scene->settings.fog,
                          view->projection.m23 != 0 ? vector_length(trace.view) : placed->distance);
  placed->depth = tested ? glm_clamp(trace.window.z, 0, 1 - FLT_EPSILON) : 0;
  placed->anchor = VEC2(0.5F, 0.5F);
  placed->point = VEC2(trace.window.x, view->height - trace.window.y);
  mat4s sizing = sizing_matrix(scene, placed->node, world);
  placed->size = VEC2(
      size * vector_length(glms_vec3(sizing.col[0])) * fabsf(view->projection.m00) * view->width,
      size * vector_length(glms_vec3(sizing.col[1])) * fabsf(view->projection.m11) * view->height);
  turn(placed, scene);
  return placed->fog < 1 && isfinite(placed->point.x + placed->point.y + placed->distance);
}

static int far_to_near(const void *first, const void *second) {
  const PlacedLabel *a = first, *b = second;
  if (a->distance != b->distance) return a->distance > b->distance ? -1 : 1;
  return (a->id > b->id) - (a->id < b->id);
}

// Where a place in the text is on the screen, if its (0, 0) is at `point`.
static vec2s turned(const PlacedLabel *placed, vec2s point, float x, float y) {
  return glms_vec2_muladds(placed->right, x, glms_vec2_muladds(placed->down, y, point));
}

static Rect covered_by(const PlacedLabel *placed, vec2s point, Rect text) {
  vec2s center = turned(placed, point, rect_center(text).x, rect_center(text).y);
  float width = fabsf(placed->right.x) * text.width + fabsf(placed->down.x) * text.height;
  float height = fabsf(placed->right.y) * text.width + fabsf(placed->down.y) * text.height;
  return (Rect){center.x - width / 2, center.y - height / 2, width, height};
}

// Gives what the text covers.
static Rect draw_text(Painter *painter, const Label *label, const PlacedLabel *placed, vec2s offset,
                      Rgba color) {
  const FontFile *font = label->font;
  Style style = {font ? font_face_of(painter->fonts, font->hash, &font->bytes) : TYPEFACE_SANS,
                 placed->size.y / FONT_LINE, placed->size.y, color};
  float stretch = placed->size.x / placed->size.y, height = 0, widest = 0;
  bool moves_lines = placed->align != placed->anchor.x;
  for (TextSpan line = span_of_line(label->text); line.start; line = span_after(line)) {
    height += style.line;
    if (moves_lines) widest = fmaxf(widest, stretch * span_width(painter, style, line));
  }
  vec2s point = glms_vec2_add(placed->point, offset);
  float top = -placed->anchor.y * height, shift = (placed->align - placed->anchor.x) * widest;
  float baseline = top + style.size * FONT_ASCENT;
  for (TextSpan line = span_of_line(label->text); line.start; line = span_after(line)) {
    float width = stretch * span_width(painter, style, line);
    widest = fmaxf(widest, width);
    vec2s pen = turned(placed, point, shift - placed->align * width, baseline);
    if (is_on_screen(placed) && is_level(placed))
      paint_span(painter, style, pen, line);
    else
      paint_span_along(painter, style, pen, glms_vec2_scale(placed->right, stretch), placed->down,
                       line);
    baseline += style.line;
  }
  return covered_by(placed, point, (Rect){-placed->anchor.x * widest, top, widest, height});
}

// The usual white would be lost on the usual daylight.
static Color outline_of(const Scene *scene, const Label *label, Color text) {
  bool is_lost = scene_shows_sky(scene) && scene->settings.sky.kind == SKY_DAYLIGHT &&
                 text.r == 1 && text.g == 1 && text.b == 1;
  return label->outline.a == 0 && is_lost ? (Color){0, 0, 0, 0.55F} : label->outline;
}

// Copies of the text in a ring, which is narrower than a stem so that they leave no gaps.
static void draw_outline(Painter *painter, const Label *label, const PlacedLabel *placed,
                         Color color, float opacity) {
  enum { WIDTHS_IN_A_LINE = 12 };
  float radius = fmaxf(placed->size.y / WIDTHS_IN_A_LINE, 1 / painter->scale);
  int copies = radius * painter->scale > 3 ? 24 : 8;
  color.a = 1 - powf(1 - color.a * opacity, 3 / (float)copies); // a third of them overlap
  for (int i = 0; i < copies; i++) {
    float angle = 2 * GLM_PIf * (float)i / (float)copies;
    vec2s offset = VEC2(radius * cosf(angle), radius * sinf(angle));
    if (is_on_screen(placed)) // whose pen keeps to whole pixels
      offset = VEC2(roundf(offset.x * painter->scale) / painter->scale,
                    roundf(offset.y * painter->scale) / painter->scale);
    draw_text(painter, label, placed, offset, color_packed(color));
  }
}

static void draw_label(Painter *painter, const Scene *scene, PlacedLabel *placed) {
  const Label *label = label_of(scene, placed->node);
  if (!(placed->size.x > 0 && placed->size.y > 0)) return;
  placed->align = label->align == LABEL_ALIGN_AUTO ? placed->anchor.x : ANCHORS[label->align];
  if (!label->anchor) placed->anchor.x = placed->align;
  Color color =
      color_product(node_color(scene, placed->node), node_material(scene, placed->node)->color);
  color.a *= 1 - placed->fog;
  painter->depth = placed->depth;
  Color outline = outline_of(scene, label, color);
  if (outline.a > 0) draw_outline(painter, label, placed, outline, color.a);
  placed->covered = draw_text(painter, label, placed, VEC2(0, 0), color_packed(color));
  painter->depth = 0;
}

static void draw_in_world(PlacedLabels *placed, Painter *painter, Scene *scene) {
  View view = scene_view(scene);
  for (size_t i = 0; i < scene->labels.count; i++) {
    NodeIndex node = scene->labels.items[i];
    PlacedLabel entry = {.node = node, .id = node_id(scene, node)};
    if (!node_is_on_screen(scene, node) && node_is_shown(scene, node) &&
        place_in_world(&entry, scene, &view))
      placed->items[placed->count++] = entry;
  }
  qsort(placed->items, placed->count, sizeof *placed->items, far_to_near);
  for (size_t i = 0; i < placed->count; i++) draw_label(painter, scene, &placed->items[i]);
}

static void draw_on_screen(PlacedLabels *placed, Painter *painter, const Scene *scene) {
  NodeList order = {0};
  screen_order(scene, &order);
  for (size_t i = 0; i < order.count; i++) {
    NodeIndex node = order.items[i];
    PlacedLabel *entry = &placed->items[placed->count++];
    *entry = (PlacedLabel){node, node_id(scene, node), -INFINITY,
                           .lets_clicks_through = !node_is_pickable(scene, node)};
    if (scene->nodes.items[node].kind == NODE_PANEL) {
      entry->covered = screen_panel_draw(painter, scene, node);
    } else {
      place_on_screen(entry, scene);
      draw_label(painter, scene, entry);
    }
  }
  array_free(&order);
}

void labels_draw(PlacedLabels *placed, Painter *painter, Scene *scene) {
  placed->count = 0;
  if (scene->labels.count == 0 || !array_reserve(NULL, placed, scene->labels.count)) return;
  draw_in_world(placed, painter, scene);
  draw_on_screen(placed, painter, scene);
}

// One that spans most of the window is a backdrop, and would leave no room at all.
void labels_add_obstacles(const PlacedLabels *placed, Obstacles *obstacles, Rect window) {
  for (size_t i = 0; i < placed->count; i++) {
    Rect covered = placed->items[i].covered;
    bool is_backdrop = covered.width > window.width / 2 && covered.height > window.height / 2;
    if (is_on_screen(&placed->items[i]) && !is_backdrop) obstacles_add(obstacles, covered);
  }
}

NodeId labels_find(const PlacedLabels *placed, vec2s point, float distance) {
  for (size_t i = placed->count; i-- > 0;) {
    const PlacedLabel *label = &placed->items[i];
    if (!label->lets_clicks_through && rect_holds(label->covered, point) &&
        (label->distance < distance || label->depth == 0))
      return label->id;
  }
  return 0;
}

Rect labels_place_of(const PlacedLabels *placed, NodeId id) {
  for (size_t i = 0; i < placed->count; i++)
    if (placed->items[i].id == id) return placed->items[i].covered;
  return (Rect){0};
}
