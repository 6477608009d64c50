#include "input/gamepad.h"

#include <math.h>

// Values rise from 0 at the dead zone's edge, and are the stick's own from twice as far out.
static const float DEAD_ZONE = 0.15F;
// A trigger's key goes down at the first, and up only at the second, so that it cannot chatter.
static const float PULLED = 0.5F, LET_GO = 0.35F;

static float reach_of(const float axes[AXIS_COUNT], PadAxis axis) {
  if (axis >= AXIS_LEFT_TRIGGER) return axes[axis];
  return hypotf(axes[axis & ~1U], axes[axis | 1U]);
}

float gamepad_axis(const float axes[AXIS_COUNT], PadAxis axis) {
  float reach = reach_of(axes, axis);
  return reach > DEAD_ZONE ? axes[axis] * fminf(2 * (reach - DEAD_ZONE) / reach, 1) : 0;
}

void gamepad_merge(Gamepad *all, const Gamepad *one) {
  const Gamepad before = *all;
  all->buttons |= one->buttons;
  for (PadAxis axis = 0; axis < AXIS_COUNT; axis++)
    if (reach_of(one->axes, axis) > reach_of(before.axes, axis)) all->axes[axis] = one->axes[axis];
}

static uint32_t bit_of(Key key) { return 1U << (key - KEY_PAD_A); }

void gamepad_report(Gamepad *told, Gamepad now, Events *events) {
  for (PadAxis axis = 0; axis < AXIS_COUNT; axis++) {
    float value = reach_of(now.axes, axis) > DEAD_ZONE ? now.axes[axis] : 0;
    Event event = {.kind = EVENT_AXIS, .axis = axis, .value = value};
    if (value != told->axes[axis] && array_push(NULL, events, event)) told->axes[axis] = value;
  }
  for (int side = 0; side < 2; side++) {
    uint32_t bit = bit_of(KEY_PAD_LEFT_TRIGGER + side);
    if (now.axes[AXIS_LEFT_TRIGGER + side] > (told->buttons & bit ? LET_GO : PULLED))
      now.buttons |= bit;
  }
  for (Key key = KEY_PAD_A; key <= KEY_PAD_RIGHT_TRIGGER; key++) {
    Event event = {.kind = now.buttons & bit_of(key) ? EVENT_KEY_DOWN : EVENT_KEY_UP,
                   .press = {key, key, KEY_NONE}};
    if ((now.buttons ^ told->buttons) & bit_of(key) && array_push(NULL, events, event))
      told->buttons ^= bit_of(key);
  }
}
