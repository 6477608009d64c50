#include "hud/inspector/spaces.h"

#include <string.h>

#include "scene/node/matrices.h"

enum { SPACE_COUNT = 6, MATRIX_COUNT = 3 };

float spaces_height(void) {
  return (1 + MATRIX_COUNT) * RULE_HEIGHT +
         (1 + SPACE_COUNT + 4 * MATRIX_COUNT) * STYLE_NUMBERS.line;
}

void format_number(char *text, size_t capacity, float number) {
  float size = fabsf(number);
  if (size < 5e-7F)
    snprintf(text, capacity, "0");
  else if (size < 5e-4F || !(size < 999999))
    snprintf(text, capacity, "%.0e", number);
  else
    snprintf(text, capacity, "%.*f", (size < 99.99F) + (size < 999.9F) + (size < 9999), number);
}

static Rect draw_name(Painter *painter, Rect *rest, const char *name) {
  Rect row = rect_cut_top(rest, STYLE_NUMBERS.line);
  paint_text(painter, STYLE_SMALL, rect_cut_left(&row, NAME_WIDTH), ALIGN_LEFT, name);
  return row;
}

static void draw_numbers(Painter *painter, Rect *rest, const char *name, const float *numbers,
                         int count) {
  Rect row = draw_name(painter, rest, name);
  float width = row.width / 4;
  for (int i = 0; i < count; i++) {
    char text[32];
    format_number(text, sizeof text, numbers[i]);
    Style style = style_in(STYLE_NUMBERS, strcmp(text, "0") != 0 ? RGBA_TEXT : RGBA_QUIET);
    paint_text(painter, style, rect_cut_left(&row, width), ALIGN_RIGHT, text);
  }
}

void draw_rule(Painter *painter, Rect *rest) {
  paint_box(painter, rect_inset(rect_cut_top(rest, RULE_HEIGHT), 0, (RULE_HEIGHT - 1) / 2), 0,
            RGBA_HAIRLINE);
}

static void draw_matrix(Painter *painter, Rect *rest, const char *name, mat4s matrix) {
  mat4s rows = glms_mat4_transpose(matrix);
  const char *names[4] = {name, "matrix", "", ""};
  draw_rule(painter, rest);
  for (int row = 0; row < 4; row++) draw_numbers(painter, rest, names[row], rows.raw[row], 4);
}

static void draw_trace(Painter *painter, Rect *rest, const PointTrace *trace) {
  static const char *const AXES[] = {"x", "y", "z", "w"};
  draw_rule(painter, rest);
  paint_disc(painter, VEC2(rest->x + 40, rest->y + STYLE_NUMBERS.line / 2), 3.5F, RGBA_SELECTION);
  Rect row = draw_name(painter, rest, "point");
  float width = row.width / 4;
  for (size_t i = 0; i < COUNT_OF(AXES); i++)
    paint_text(painter, STYLE_SMALL, rect_cut_left(&row, width), ALIGN_RIGHT, AXES[i]);
  draw_numbers(painter, rest, "local", trace->object.raw, 3);
  draw_numbers(painter, rest, "world", trace->world.raw, 3);
  draw_numbers(painter, rest, "view", trace->view.raw, 3);
  draw_numbers(painter, rest, "clip", trace->clip.raw, 4);
  draw_numbers(painter, rest, "NDC", trace->ndc.raw, 3);
  draw_numbers(painter, rest, "window", trace->window.raw, 3);
}

void spaces_draw(Painter *painter, Rect rect, Scene *scene, NodeIndex node, vec3s point) {
  View view = scene_view(scene);
  mat4s model = node_world_matrix(scene, node);
  PointTrace trace = view_trace(&view, model, point);
  draw_trace(painter, &rect, &trace);
  draw_matrix(painter, &rect, "model", model);
  draw_matrix(painter, &rect, "view", view.view);
  draw_matrix(painter, &rect, "projection", view.projection);
}
