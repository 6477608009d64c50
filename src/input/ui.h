// The widgets and keys that a script offers, as plain data: the script fills it in and the HUD
// shows it.
#pragma once

#include "base/array.h"
#include "input/key.h"

typedef enum {
  WIDGET_SLIDER,
  WIDGET_TOGGLE,
  WIDGET_MENU,
  WIDGET_BUTTON,
  WIDGET_TEXT,
  WIDGET_COLOR
} WidgetKind;

typedef struct {
  int id; // stays the same while the widget lives
  WidgetKind kind;
  char *label; // for WIDGET_TEXT, the text, which may have several lines
  // A slider's number, a toggle's 0 or 1, a menu's choice from 0 (-1: none of them), or a colour as
  // 0xRRGGBBAA.
  double value;
  double min, max, step; // a slider's; a step of 0 is smooth
  ARRAY(char *) choices; // a menu's
} Widget;

// The user gave a widget this value, or pressed it.
typedef struct {
  int id;
  double value;
} WidgetAction;

typedef struct {
  int id;
  Chord chord;
  char *help;     // may be NULL
  bool cancelled; // see ui_cancel_binding
} KeyBinding;

// How many children `animate` served in the last frame.
typedef struct {
  size_t compiled, looped;
  size_t largest_loop;
  char reason[256]; // for that one, or empty
} Animations;

// Owns its strings. A zeroed one is empty. An entry is found quickly while the ids of its list
// rise.
typedef struct {
  ARRAY(Widget) widgets;
  ARRAY(KeyBinding) bindings;
  size_t cancelled_count; // of the bindings
  Animations animations;
} Ui;

Widget *ui_find_widget(const Ui *ui, int id); // or NULL

// Each keeps the order of the rest, and does nothing if there is no such id.
void ui_remove_widget(Ui *ui, int id);
// It may only mark the binding, so call ui_drop_cancelled before the list is read.
void ui_cancel_binding(Ui *ui, int id);
void ui_drop_cancelled(Ui *ui);

void ui_free(Ui *ui);
