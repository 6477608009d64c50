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

// They end with KEY_NONE. In a page, those that are the browser's are left out.
const WindowKey *window_keys(void);

// Call it within the world's step. What only the caller can do is added to `requests`.
void window_keys_press(World *world, Hud *hud, const Event *event, Requests *requests);
