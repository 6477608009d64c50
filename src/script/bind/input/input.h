// Keys, the mouse, the gamepad and widgets. ui.c makes widgets, and widgets.c carries their values
// both ways.
#pragma once

#include "script/bind/core/handlers.h"

extern const Class MOUSE_CLASS, PAD_CLASS, UI_LIBRARY;
extern const luaL_Reg KEY_FUNCTIONS[];

// See script_key.
typedef struct {
  const Event *event;
  bool taken, ran;
} KeyDispatch;

// Pushes what key_down would give for the name at `index`, or nil if it was never asked about that.
void keys_push_known_state(lua_State *L, int index);

// Each is a VmBody.
void keys_dispatch(lua_State *L, void *key_dispatch);
void mouse_dispatch_click(lua_State *L, void *button);
void widgets_use(lua_State *L, void *widget_action);
void widgets_refresh(lua_State *L, void *nothing);

// The user values of a WidgetHandler.
enum {
  BOUND_ON_CHANGE = 1,
  BOUND_OBJECT, // for a button its function, and for a text its string or function
  BOUND_KEY,    // for a text, its label or nil
  BOUND_CHOICES,
  BOUND_CHOSEN_VALUE, // what the object held just after the menu's last choice
  BOUND_VALUE_COUNT = BOUND_CHOSEN_VALUE
};

typedef struct {
  Handler base;
  WidgetKind kind;
  bool whole; // a slider that gives integers
  int chosen; // a menu's last choice, from 0, or -1
} WidgetHandler;

// What the widget at that index should show of its object. Raises if the type does not suit.
double widget_read_value(lua_State *L, int handler);
