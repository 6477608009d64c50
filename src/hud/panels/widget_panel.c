#include "hud/panels/widget_panel.h"

static const float NARROWEST = 150, WIDTH = 224, WIDEST = 356, SPACING = 6;
static const float CHOICE_HEIGHT = 22, MENU_INSET = 4;

// A widget and its row. With no widget, it stands for none.
typedef struct {
  const Widget *widget;
  Rect rect;
} Row;

// Lines of text widen the panel where there is room, in steps so that it does not flicker. In a
// small window it keeps to the left half.
static float panel_width(Painter *painter, const Ui *ui, Rect room) {
  enum { STEP = 66 };
  float width = WIDTH, most = fminf(WIDEST, room.width / 3);
  for (size_t i = 0; i < ui->widgets.count; i++) {
    const Widget *widget = &ui->widgets.items[i];
    if (widget->kind != WIDGET_TEXT || !widget->label) continue;
    for (TextSpan line = span_of_line(widget->label); line.start && width + STEP <= most;
         line = span_after(line)) {
      float wanted = span_width(painter, STYLE_BODY, line) + 2 * PADDING;
      while (width < wanted && width + STEP <= most) width += STEP;
    }
  }
  return fminf(width, fmaxf(floorf(room.width / 2) - MARGIN, NARROWEST));
}

ScrollArea widget_panel_layout(Painter *painter, const Ui *ui, Rect room) {
  if (ui->widgets.count == 0) return (ScrollArea){0};
  float width = panel_width(painter, ui, room), height = 2 * PADDING - SPACING;
  for (size_t i = 0; i < ui->widgets.count; i++)
    height += widget_height(painter, &ui->widgets.items[i], width - 2 * PADDING) + SPACING;
  return scroll_area_within(room, width, height);
}

static Rect rows_of(const WidgetPanel *panel, ScrollArea area) {
  return rect_inset(scroll_area_content(area, &panel->scroll), PADDING, PADDING);
}

static Row next_row(Painter *painter, const Widget *widget, Rect *rest) {
  Row row = {widget, rect_cut_top(rest, widget_height(painter, widget, rest->width))};
  rect_cut_top(rest, SPACING);
  return row;
}

static Row active_row(const WidgetPanel *panel, Painter *painter, const Ui *ui, ScrollArea area) {
  Rect rest = rows_of(panel, area);
  for (size_t i = 0; panel->interaction != INTERACTION_NONE && i < ui->widgets.count; i++) {
    Row row = next_row(painter, &ui->widgets.items[i], &rest);
    if (row.widget->id == panel->id) return row;
  }
  return (Row){0};
}

static Row row_at(const WidgetPanel *panel, Painter *painter, const Ui *ui, ScrollArea area,
                  vec2s point) {
  Rect rest = rows_of(panel, area);
  for (size_t i = 0; rect_holds(area.rect, point) && i < ui->widgets.count; i++) {
    Row row = next_row(painter, &ui->widgets.items[i], &rest);
    if (rect_holds(rect_inset(row.rect, -PADDING, -SPACING / 2), point)) return row;
  }
  return (Row){0};
}

bool widget_panel_has_menu(const WidgetPanel *panel, const Ui *ui) {
  for (size_t i = 0; panel->interaction == INTERACTION_MENU_OPEN && i < ui->widgets.count; i++)
    if (ui->widgets.items[i].id == panel->id) return true;
  return false;
}

// Below the menu's box, or as much higher as it takes to fit.
static ScrollArea menu_layout(Painter *painter, Row row) {
  Rect box = menu_box(painter, row.widget, row.rect);
  Rect room = rect_inset(painter->window, MARGIN, MARGIN);
  float width = box.width;
  for (size_t i = 0; i < row.widget->choices.count; i++)
    width = fmaxf(width, ceilf(line_width(painter, STYLE_BODY, row.widget->choices.items[i])) +
                             2 * PADDING);
  ScrollArea area =
      scroll_area_within(room, fminf(width, WIDEST),
                         (float)row.widget->choices.count * CHOICE_HEIGHT + 2 * MENU_INSET);
  area.rect.x = fminf(box.x, rect_right(room) - area.rect.width);
  area.rect.y = fminf(rect_bottom(box) + 2, rect_bottom(room) - area.rect.height);
  return area;
}

// From 0, or -1.
static double choice_at(const WidgetPanel *panel, ScrollArea menu, vec2s point) {
  Rect choices = rect_inset(scroll_area_content(menu, &panel->menu_scroll), 0, MENU_INSET);
  if (!rect_holds(menu.rect, point) || !rect_holds(choices, point)) return -1;
  return floorf((point.y - choices.y) / CHOICE_HEIGHT);
}

static void open_menu(WidgetPanel *panel, Painter *painter, Row row) {
  float middle = ((float)row.widget->value + 0.5F) * CHOICE_HEIGHT;
  panel->interaction = INTERACTION_MENU_OPEN;
  panel->opening = true;
  panel->menu_scroll = (Scroll){.offset = middle - menu_layout(painter, row).rect.height / 2};
}

// A choice is made by a second click, or by dragging to it from the first.
static bool menu_event(WidgetPanel *panel, Painter *painter, Row row, const Event *event,
                       WidgetAction *action) {
  ScrollArea menu = menu_layout(painter, row);
  if (scroll_area_event(menu, &panel->menu_scroll, event)) return false;
  if (event->kind == EVENT_BUTTON_DOWN && !rect_holds(menu.rect, event_point(event)))
    panel->interaction = INTERACTION_NONE;
  if (!event_releases(event)) return false;
  bool only_opened = panel->opening && event->click;
  panel->opening = false;
  *action = (WidgetAction){panel->id, choice_at(panel, menu, event_point(event))};
  if (only_opened || event->cancelled || action->value < 0) return false;
  panel->interaction = INTERACTION_NONE;
  return true;
}

// Below the row, or as much higher as it takes to fit.
static Rect picker_layout(const Painter *painter, Row row) {
  Rect box = {row.rect.x - MENU_INSET, rect_bottom(row.rect) + 2, row.rect.width + 2 * MENU_INSET,
              PICKER_HEIGHT + 2 * PADDING};
  box.y = fminf(box.y, rect_bottom(painter->window) - MARGIN - box.height);
  return box;
}

static vec3s hsv_of(const WidgetPanel *panel, const Widget *widget) {
  Color color = color_unpacked((Rgba)widget->value);
  return picker_hsv(VEC3(color.r, color.g, color.b), panel->hsv);
}

// It stays open until a press outside it.
static bool picker_event(WidgetPanel *panel, const Painter *painter, Row row, const Event *event,
                         WidgetAction *action) {
  Rect box = picker_layout(painter, row);
  if (event->kind == EVENT_BUTTON_DOWN && !rect_holds(box, event_point(event))) {
    panel->interaction = INTERACTION_NONE;
  } else if (event_presses(event)) {
    panel->picking = picker_part_at(rect_inset(box, PADDING, PADDING), event_point(event));
    panel->hsv = hsv_of(panel, row.widget);
    panel->reported = row.widget->value;
  }
  if (event_releases(event)) panel->picking = (PickerPart){0};
  if (panel->picking.area.width <= 0) return false;
  panel->hsv = picker_pick(panel->picking, panel->hsv, event_point(event));
  Rgba picked = rgba_opaque(picker_color(panel->hsv)) & ((Rgba)row.widget->value | ~0xFFU);
  *action = (WidgetAction){panel->id, picked};
  bool changed = action->value != panel->reported;
  panel->reported = action->value;
  return changed;
}

static bool slide(WidgetPanel *panel, Row row, const Event *event, WidgetAction *action) {
  *action = (WidgetAction){panel->id, slider_value(row.widget, row.rect, event->x)};
  bool changed = action->value != panel->reported;
  panel->reported = action->value;
  return changed;
}

static void press(WidgetPanel *panel, Painter *painter, Row row) {
  panel->interaction = INTERACTION_NONE;
  if (!row.widget || row.widget->kind == WIDGET_TEXT) return;
  panel->interaction = INTERACTION_PRESSED;
  panel->id = row.widget->id;
  panel->reported = row.widget->value;
  if (row.widget->kind == WIDGET_MENU && row.widget->choices.count) open_menu(panel, painter, row);
  if (row.widget->kind == WIDGET_COLOR) panel->interaction = INTERACTION_MENU_OPEN;
  panel->picking = (PickerPart){0};
}

bool widget_panel_event(WidgetPanel *panel, Painter *painter, const Ui *ui, ScrollArea area,
                        const Event *event, WidgetAction *action) {
  if (widget_panel_has_menu(panel, ui)) {
    Row open = active_row(panel, painter, ui, area);
    return open.widget->kind == WIDGET_COLOR ? picker_event(panel, painter, open, event, action)
                                             : menu_event(panel, painter, open, event, action);
  }
  if (scroll_area_event(area, &panel->scroll, event)) return false;
  Row under = row_at(panel, painter, ui, area, event_point(event));
  if (event_presses(event)) press(panel, painter, under);
  if (panel->interaction != INTERACTION_PRESSED) return false;
  Row held = active_row(panel, painter, ui, area);
  if (event_releases(event)) panel->interaction = INTERACTION_NONE;
  if (!held.widget || held.widget->kind == WIDGET_MENU) return false;
  if (held.widget->kind == WIDGET_SLIDER) return slide(panel, held, event, action);
  *action =
      (WidgetAction){panel->id, held.widget->kind == WIDGET_BUTTON || held.widget->value == 0};
  return event_releases(event) && !event->cancelled && under.widget == held.widget;
}

void widget_panel_draw(const WidgetPanel *panel, Painter *painter, const Ui *ui, ScrollArea area,
                       vec2s pointer) {
  if (area.rect.height <= 0) return;
  Row held = active_row(panel, painter, ui, area);
  Row under = row_at(panel, painter, ui, area, pointer);
  const Widget *hovered = held.widget ? held.widget : under.widget;
  bool pushed = held.widget && held.widget == under.widget && held.widget->kind == WIDGET_BUTTON;
  Rect rest = rows_of(panel, area);
  scroll_area_begin(painter, area, RGBA_PANEL);
  for (size_t i = 0; i < ui->widgets.count && rest.y < rect_bottom(area.rect); i++) {
    Row row = next_row(painter, &ui->widgets.items[i], &rest);
    if (rest.y < area.rect.y) continue;
    if (pushed && row.widget == hovered)
      paint_box(painter, row.rect, CONTROL_RADIUS, RGBA_ACCENT_FILL);
    widget_draw(painter, row.widget, row.rect, row.widget == hovered);
  }
  scroll_area_end(painter, area, &panel->scroll);
}

void widget_panel_draw_menu(const WidgetPanel *panel, Painter *painter, const Ui *ui,
                            ScrollArea area, vec2s pointer) {
  Row row = active_row(panel, painter, ui, area);
  if (!row.widget || panel->interaction != INTERACTION_MENU_OPEN) return;
  if (row.widget->kind == WIDGET_COLOR) {
    Rect box = picker_layout(painter, row);
    paint_box(painter, box, PANEL_RADIUS, RGBA_POPUP);
    paint_border(painter, box, PANEL_RADIUS, RGBA_HAIRLINE);
    picker_draw(painter, rect_inset(box, PADDING, PADDING), hsv_of(panel, row.widget));
    return;
  }
  ScrollArea menu = menu_layout(painter, row);
  Rect rest = rect_inset(scroll_area_content(menu, &panel->menu_scroll), MENU_INSET, MENU_INSET);
  double hovered = choice_at(panel, menu, pointer);
  scroll_area_begin(painter, menu, RGBA_POPUP);
  for (size_t i = 0; i < row.widget->choices.count && rest.y < rect_bottom(menu.rect); i++) {
    Rect choice = rect_cut_top(&rest, CHOICE_HEIGHT);
    if (rest.y < menu.rect.y) continue;
    bool marked = (double)i == row.widget->value && (double)i != hovered;
    if ((double)i == hovered) paint_box(painter, choice, CONTROL_RADIUS, RGBA_ACCENT_FILL);
    paint_text(painter, style_in(STYLE_BODY, marked ? RGBA_ACCENT : RGBA_TEXT),
               rect_inset(choice, PADDING - MENU_INSET, 0), ALIGN_LEFT,
               row.widget->choices.items[i]);
  }
  scroll_area_end(painter, menu, &panel->menu_scroll);
}
