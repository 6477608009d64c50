// The keys that every scene has, unless its script takes them over.
#pragma once

#include "app/stage.h"

extern const WindowKey WINDOW_KEYS[]; // ends with KEY_NONE

void window_keys_press(Stage *stage, const Event *event);
