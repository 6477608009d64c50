// The script's widgets, at the top left. They are known by id alone, since they come and go.
#pragma once

#include "hud/panels/color_picker.h"
#include "hud/panels/frame.h"
#include "hud/panels/scroll_area.h"

typedef enum { INTERACTION_NONE, INTERACTION_PRESSED, INTERACTION_MENU_OPEN } Interaction;

// A zeroed one is at rest.
typedef struct {
  Scroll scroll, menu_scroll;
  Interaction interaction;
  int id;             // of the widget that is pressed or open
  double reported;    // a pressed slider's last value
  bool opening;       // the press that opened the menu is not over yet
  PickerPart picking; // of an open colour; of no width unless it is pressed
  vec3s hsv;          // that was last picked
} WidgetPanel;

ScrollArea widget_panel_layout(Painter *painter, const Ui *ui, Rect room);

// An open menu, which for a colour is its picker, wants every event, wherever the pointer is.
bool widget_panel_has_menu(const WidgetPanel *panel, const Ui *ui);

// True if the event gave an action.
bool widget_panel_event(WidgetPanel *panel, Painter *painter, const Ui *ui, ScrollArea area,
                        const Event *event, WidgetAction *action);

void widget_panel_draw(const WidgetPanel *panel, Painter *painter, const Ui *ui, ScrollArea area,
                       vec2s pointer);
// Apart, since it lies over all else.
void widget_panel_draw_menu(const WidgetPanel *panel, Painter *painter, const Ui *ui,
                            ScrollArea area, vec2s pointer);

// A single widget, in its row.
float widget_height(Painter *painter, const Widget *widget, float width);
void widget_draw(Painter *painter, const Widget *widget, Rect row, bool hovered);

// What a slider stands at with its knob at `x`.
double slider_value(const Widget *slider, Rect row, float x);

// The part of a menu's or a colour's row that shows its choice.
Rect menu_box(Painter *painter, const Widget *menu, Rect row);
