#include "scene/screen_layer.h"

#include <stdlib.h>

#include "scene/node/appearance.h"
#include "scene/node/hierarchy.h"
#include "scene/node/matrices.h"

static const Label *label_of(const Scene *scene, NodeIndex node) {
  return &scene->details.items[node].extra->label;
}

static bool is_panel(const Scene *scene, NodeIndex node) {
  return scene->nodes.items[node].kind == NODE_PANEL;
}

bool screen_counts_by_sign(const Scene *scene, NodeIndex node) {
  const Label *label = label_of(scene, node);
  return !label->anchor && (label->on_screen || is_panel(scene, node));
}

// A label that is only told its panel is a caption, in the middle of that.
static vec2s anchor_of(const Scene *scene, NodeIndex node) {
  const Label *label = label_of(scene, node);
  if (screen_counts_by_sign(scene, node))
    return (vec2s){{signbit(label->screen.x) ? 1 : 0, signbit(label->screen.y) ? 1 : 0}};
  div_t cell = div(label->anchor ? label->anchor - 1 : 4, 3);
  return (vec2s){{(float)cell.rem / 2, (float)cell.quot / 2}};
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as panels nest
ScreenPlace screen_place_of(const Scene *scene, NodeIndex node) {
  NodeIndex panel = node_panel_around(scene, node);
  ScreenPlace place = {
      .around = {.right = {{1, 0}}, .down = {{0, 1}}, .sides = {{scene->width, scene->height}}},
      .anchor = anchor_of(scene, node)};
  if (panel) place.around = panel_frame(scene, panel);
  place.point =
      frame_point(&place.around, glms_vec2_add(glms_vec2_mul(place.anchor, place.around.sides),
                                               label_of(scene, node)->screen));
  return place;
}

float label_size(const Scene *scene, NodeIndex label) {
  if (label_of(scene, label)->size > 0) return label_of(scene, label)->size;
  return node_is_on_screen(scene, label) ? 24 : 0.4F;
}

vec2s panel_sides(const Scene *scene, NodeIndex panel) {
  const Label *label = label_of(scene, panel);
  const Texture *texture = node_material(scene, panel)->texture;
  if (label->panel.has_sides) return label->panel.sides;
  if (!texture) return (vec2s){{100, 100}};
  return (vec2s){{(float)texture_width(texture), (float)texture_height(texture)}};
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as panels nest
ScreenFrame panel_frame(const Scene *scene, NodeIndex panel) {
  ScreenPlace place = screen_place_of(scene, panel);
  mat4s local = node_local_matrix(scene, panel); // as the viewer sees it, with +y up
  ScreenFrame frame = {
      place.point, frame_direction(&place.around, (vec2s){{local.m00, -local.m01}}),
      frame_direction(&place.around, (vec2s){{-local.m10, local.m11}}), panel_sides(scene, panel)};
  frame.corner = frame_point(&frame, glms_vec2_negate(glms_vec2_mul(place.anchor, frame.sides)));
  return frame;
}

float panel_radius(const Scene *scene, NodeIndex panel) {
  vec2s sides = panel_sides(scene, panel);
  return fminf(label_of(scene, panel)->panel.round, fminf(sides.x, sides.y) / 2);
}

bool panel_holds(const Scene *scene, NodeIndex panel, vec2s point, vec2s *own) {
  ScreenFrame frame = panel_frame(scene, panel);
  *own = frame_own_direction(&frame, glms_vec2_sub(point, frame.corner));
  float radius = panel_radius(scene, panel), into_corner[2];
  for (int i = 0; i < 2; i++) {
    if (!(own->raw[i] >= 0 && own->raw[i] < frame.sides.raw[i])) return false;
    into_corner[i] = fmaxf(radius - fminf(own->raw[i], frame.sides.raw[i] - own->raw[i]), 0);
  }
  return hypotf(into_corner[0], into_corner[1]) <= radius;
}

typedef struct {
  NodeId id;
  NodeIndex node;
} Outermost;

static int by_age(const void *first, const void *second) {
  const Outermost *a = first, *b = second;
  return (a->id > b->id) - (a->id < b->id);
}

static void add_if_shown(const Scene *scene, NodeIndex node, NodeList *order) {
  if (kind_is_flat(scene->nodes.items[node].kind) && node_is_shown(scene, node))
    (void)array_push(NULL, order, node);
}

void screen_order(const Scene *scene, NodeList *order) {
  ARRAY(Outermost) all = {0};
  for (size_t i = 0; i < scene->labels.count; i++) {
    NodeIndex node = scene->labels.items[i];
    if (node_is_on_screen(scene, node) && !node_panel_around(scene, node))
      (void)array_push(NULL, &all, ((Outermost){node_id(scene, node), node}));
  }
  if (all.count) qsort(all.items, all.count, sizeof *all.items, by_age);
  for (size_t i = 0; i < all.count; i++) {
    NodeIndex top = all.items[i].node;
    for (NodeIndex node = top; node;
         node = is_panel(scene, top) ? node_next_under(scene, top, node) : NODE_ROOT)
      add_if_shown(scene, node, order);
  }
  array_free(&all);
}

NodeIndex screen_pick(const Scene *scene, vec2s point, vec2s *own) {
  NodeList order = {0};
  NodeIndex found = NODE_ROOT;
  screen_order(scene, &order);
  for (size_t i = order.count; !found && i-- > 0;) {
    NodeIndex node = order.items[i];
    if (is_panel(scene, node) && node_is_pickable(scene, node) &&
        panel_holds(scene, node, point, own))
      found = node;
  }
  array_free(&order);
  return found;
}
