// All the gamepads that are plugged in, as one.
#pragma once

#include <SDL.h>

#include "input/gamepad.h"

typedef struct {
  SDL_GameController *controller;
  SDL_JoystickID id;
  Gamepad state;
} OpenGamepad;

// A zeroed one is not in use.
typedef struct {
  bool in_use;
  ARRAY(OpenGamepad) open;
  Gamepad told; // by the events so far
} Gamepads;

void gamepads_use(Gamepads *gamepads, bool uses);

// Call these before SDL's events are read, for each of those, and after them.
void gamepads_update(const Gamepads *gamepads);
void gamepads_translate(Gamepads *gamepads, const SDL_Event *event, Events *events);
void gamepads_report(Gamepads *gamepads, Events *events);

// How long a sleep may be, in seconds, since no gamepad can end one.
double gamepads_longest_sleep(const Gamepads *gamepads);
