// What a script tells the program that runs it, apart from the scene that it builds.
#pragma once

#include "input/ui.h"

typedef enum { REQUEST_NONE, REQUEST_RESTART, REQUEST_QUIT } Request;

// A zeroed one says nothing. Free it with ui_free.
typedef struct {
  Request request;
  char title[256];   // empty: the window chooses
  int width, height; // that it wants for the picture, or 0
  bool sets_time;
  float fit_aspect; // of the picture at its last camera:fit(), or 0
  bool uses_gamepad;
  bool wants_mouse;    // what it last set mouse.locked to
  bool asks_for_mouse; // the same, until the program clears it
  Ui ui;
} ScriptOutput;
