// Turns SDL's input events into ours.
#pragma once

#include <SDL.h>

#include "input/input.h"

// A zeroed one is valid.
typedef struct {
  bool pointer_seen;
  bool entered; // the pointer has come into the window, and its place is still to be told
  int x, y;
  bool held[BUTTON_COUNT];
  bool is_locked;   // the mouse gives distances, and has no place
  bool awaits_text; // the last event appended is a key press, whose text may come next
} EventReader;

// Appends what `event` means, if anything. Input is lost if memory runs out.
void event_reader_translate(EventReader *reader, const SDL_Event *event, Events *events);
