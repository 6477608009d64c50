// The look and measures of a single widget, in a row of the panel.
#include <stdlib.h>

#include "hud/panels/widget_panel.h"

static const float ROW_HEIGHT = 24, SLIDER_HEIGHT = 33, KNOB = 6, GAP = 8;

static const char *label_of(const Widget *widget) { return widget->label ? widget->label : ""; }

float widget_height(Painter *painter, const Widget *widget, float width) {
  enum { MOST_LINES = 500 };
  if (widget->kind == WIDGET_SLIDER) return SLIDER_HEIGHT;
  if (widget->kind != WIDGET_TEXT) return ROW_HEIGHT;
  int lines = paragraph_lines(painter, STYLE_BODY, width, MOST_LINES, label_of(widget));
  return STYLE_BODY.line * fmaxf((float)lines, 1);
}

double slider_value(const Widget *slider, Rect row, float x) {
  Rect travel = rect_inset(row, KNOB, 0);
  double part = ((double)x - travel.x) / travel.width, way = slider->max - slider->min;
  if (!(part > 0)) return slider->min;
  if (part >= 1) return slider->max;
  double step = fabs(slider->step);
  if (step == 0) return slider->min * (1 - part) + slider->max * part;
  double moved = round(way * part / step) * step, value = slider->min + moved;
  if (!(fabs(moved) < fabs(way))) return slider->max;
  if (fabs(value) < step * 1e-9) return 0;
  // Three steps of 0.1 must equal the 0.3 that a script compares them with.
  char digits[32];
  snprintf(digits, sizeof digits, "%.14g", value);
  return strtod(digits, NULL);
}

static bool is_whole(double number) { return fabs(number - round(number)) <= 1e-6 * fabs(number); }

// Enough to tell one place of the knob from the next.
static int slider_decimals(const Widget *slider) {
  enum { MOST = 8 };
  if (slider->step == 0)
    return (int)fmin(fmax(ceil(2 - log10(fabs(slider->max - slider->min))), 0), MOST);
  int decimals = 0;
  while (decimals < MOST &&
         !(is_whole(slider->step * pow(10, decimals)) && is_whole(slider->min * pow(10, decimals))))
    decimals++;
  return decimals;
}

static void draw_slider(Painter *painter, const Widget *slider, Rect row, bool hovered) {
  char text[48];
  if (fabs(slider->value) < 1e9)
    snprintf(text, sizeof text, "%.*f", slider_decimals(slider), slider->value);
  else
    snprintf(text, sizeof text, "%.3g", slider->value);
  Rect heading = rect_cut_top(&row, STYLE_BODY.line);
  Rect figure = rect_cut_right(&heading, line_width(painter, STYLE_CODE, text) + GAP);
  paint_text(painter, STYLE_BODY, heading, ALIGN_LEFT, label_of(slider));
  paint_text(painter, style_in(STYLE_CODE, RGBA_ACCENT), figure, ALIGN_RIGHT, text);

  double part = (slider->value - slider->min) / (slider->max - slider->min);
  Rect track = {row.x, row.y + 6, row.width, 4};
  float x = row.x + KNOB + (row.width - 2 * KNOB) * (float)fmin(fmax(part, 0), 1);
  paint_box(painter, track, 2, RGBA_TRACK);
  paint_box(painter, (Rect){track.x, track.y, x - track.x, track.height}, 2, RGBA_ACCENT_FILL);
  paint_disc(painter, VEC2(x, rect_center(track).y), hovered ? KNOB + 1 : KNOB, RGBA_TEXT);
}

static void draw_toggle(Painter *painter, const Widget *toggle, Rect row, bool hovered) {
  bool on = toggle->value != 0;
  Rect track = rect_inset(rect_cut_right(&row, 30), 0, 4);
  float radius = track.height / 2, x = on ? rect_right(track) - radius : track.x + radius;
  rect_cut_right(&row, GAP);
  paint_text(painter, STYLE_BODY, row, ALIGN_LEFT, label_of(toggle));
  paint_box(painter, track, radius, on ? RGBA_ACCENT_FILL : RGBA_TRACK);
  if (hovered) paint_box(painter, track, radius, RGBA_CONTROL_HOVER);
  paint_disc(painter, VEC2(x, rect_center(track).y), KNOB, RGBA_TEXT);
}

Rect menu_box(Painter *painter, const Widget *menu, Rect row) {
  float label = line_width(painter, STYLE_BODY, label_of(menu));
  if (label > 0) rect_cut_left(&row, ceilf(glm_clamp(label + GAP, row.width / 3, row.width / 2)));
  return row;
}

static void draw_menu(Painter *painter, const Widget *menu, Rect row, bool hovered) {
  Rect box = menu_box(painter, menu, row);
  rect_cut_right(&row, box.width + GAP);
  paint_text(painter, STYLE_BODY, row, ALIGN_LEFT, label_of(menu));
  paint_box(painter, box, CONTROL_RADIUS, hovered ? RGBA_CONTROL_HOVER : RGBA_CONTROL);
  vec2s arrow = rect_center(rect_cut_right(&box, ROW_HEIGHT));
  const vec2s corners[] = {VEC2(arrow.x - 4, arrow.y - 2), VEC2(arrow.x + 4, arrow.y - 2),
                           VEC2(arrow.x, arrow.y + 3)};
  paint_polygon(painter, corners, COUNT_OF(corners), RGBA_QUIET);
  rect_cut_left(&box, GAP);
  if (menu->value >= 0 && menu->value < (double)menu->choices.count)
    paint_text(painter, STYLE_BODY, box, ALIGN_LEFT, menu->choices.items[(size_t)menu->value]);
  else
    paint_text(painter, style_in(STYLE_BODY, RGBA_QUIET), box, ALIGN_LEFT, "choose");
}

static void draw_color(Painter *painter, const Widget *color, Rect row, bool hovered) {
  Rect box = menu_box(painter, color, row);
  rect_cut_right(&row, box.width + GAP);
  paint_text(painter, STYLE_BODY, row, ALIGN_LEFT, label_of(color));
  paint_box(painter, box, CONTROL_RADIUS, hovered ? RGBA_CONTROL_HOVER : RGBA_CONTROL);
  swatch_draw(painter, box, (Rgba)color->value);
}

static void draw_button(Painter *painter, const Widget *button, Rect row, bool hovered) {
  paint_box(painter, row, CONTROL_RADIUS, hovered ? RGBA_CONTROL_HOVER : RGBA_CONTROL);
  paint_border(painter, row, CONTROL_RADIUS, RGBA_HAIRLINE);
  paint_text(painter, STYLE_BODY, rect_inset(row, GAP, 0), ALIGN_CENTER, label_of(button));
}

void widget_draw(Painter *painter, const Widget *widget, Rect row, bool hovered) {
  switch (widget->kind) {
  case WIDGET_SLIDER: draw_slider(painter, widget, row, hovered); break;
  case WIDGET_TOGGLE: draw_toggle(painter, widget, row, hovered); break;
  case WIDGET_MENU: draw_menu(painter, widget, row, hovered); break;
  case WIDGET_COLOR: draw_color(painter, widget, row, hovered); break;
  case WIDGET_BUTTON: draw_button(painter, widget, row, hovered); break;
  case WIDGET_TEXT: paint_paragraph(painter, STYLE_BODY, row, label_of(widget)); break;
  }
}
