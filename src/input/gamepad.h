// From how gamepads stand to events, and from their axes to what a script reads.
#pragma once

#include "input/input.h"

// A zeroed one is at rest.
typedef struct {
  uint32_t buttons; // a bit for each key from KEY_PAD_A on
  float axes[AXIS_COUNT];
} Gamepad;

// An axis less its dead zone, which for a stick is round.
float gamepad_axis(const float axes[AXIS_COUNT], PadAxis axis);

// Several act as one: a button is down if any has it down, and the furthest stick counts.
void gamepad_merge(Gamepad *all, const Gamepad *one);

// Appends, on no budget, the events that lead from `told` to `now`, and brings `told` up to date.
// A stick that trembles within its dead zone gives none.
void gamepad_report(Gamepad *told, Gamepad now, Events *events);
