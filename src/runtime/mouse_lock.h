// Who has the mouse. A script says that it wants it, but the user has the last word: Escape frees
// it, and only a click or a key gives it back. All of that follows from events, so it replays.
#pragma once

#include "runtime/world.h"

typedef enum {
  MOUSE_UNWANTED,
  MOUSE_LOCKED,
  MOUSE_FREED, // the script wants it, and a click would give it back
} MouseLock;

MouseLock mouse_lock_of(const World *world);

// Call these before and after the world meets a completed event. If the first gives true, the
// event has freed the mouse, and is for nothing else.
bool mouse_lock_begin_event(World *world, const Event *event);
void mouse_lock_end_event(World *world, const Event *event);

// For a click on the scene. True if it only gives the mouse back. One on a panel is for the script
// as well, which may then decline the mouse.
bool mouse_lock_takes_click(World *world);
