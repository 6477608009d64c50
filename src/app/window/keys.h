// The keys that every scene has, unless its script takes them over.
#pragma once

#include "hud/hud.h"
#include "runtime/reload.h"
#include "runtime/step.h"

// What the keys and the script asked of the program in one frame.
typedef struct {
  bool quit, toggle_full_screen, screenshot;
  bool loads; // for `reason`
  LoadReason reason;
} Requests;

extern const WindowKey WINDOW_KEYS[]; // ends with KEY_NONE

// Call it within the world's step. What only the caller can do is added to `requests`.
void window_keys_press(World *world, Hud *hud, const Event *event, Requests *requests);
