#include "runtime/mouse_lock.h"

#include "scene/screen_layer.h"

MouseLock mouse_lock_of(const World *world) {
  if (!world->output.wants_mouse || world->stopped || world->is_frozen) return MOUSE_UNWANTED;
  return world->input.mouse_is_freed ? MOUSE_FREED : MOUSE_LOCKED;
}

// Not a key's release or repeat, or a handler of Escape could take back what Escape has freed.
static bool is_gesture(const Event *event) {
  return (event->kind == EVENT_KEY_DOWN && !event->repeat) ||
         (event->kind == EVENT_BUTTON_UP && !event->cancelled);
}

static bool is_dragging(const Input *input) {
  for (Button button = 0; button < BUTTON_COUNT; button++)
    if (input->buttons[button].held) return true;
  return false;
}

bool mouse_lock_begin_event(World *world, const Event *event) {
  // On its way to the editor it must not turn the view. A drag serves where no lock is to be had.
  if (event->kind == EVENT_MOVE && mouse_lock_of(world) == MOUSE_FREED &&
      !is_dragging(&world->input)) {
    world->input.dx -= event->dx;
    world->input.dy -= event->dy;
  }
  bool *is_freed = &world->input.mouse_is_freed;
  world->output.asks_for_mouse = false;
  // As when a menu is up: the script may then lock it in a later update.
  if (is_gesture(event) && !world->output.wants_mouse) *is_freed = false;
  bool escapes = event->kind == EVENT_KEY_DOWN && event->press.key == KEY_ESCAPE &&
                 !event->repeat && mouse_lock_of(world) == MOUSE_LOCKED;
  *is_freed |= escapes;
  return escapes || event->kind == EVENT_UNLOCK;
}

void mouse_lock_end_event(World *world, const Event *event) {
  if (world->output.asks_for_mouse && is_gesture(event)) world->input.mouse_is_freed = false;
}

bool mouse_lock_takes_click(World *world) {
  if (mouse_lock_of(world) != MOUSE_FREED) return false;
  world->output.asks_for_mouse = true;
  return !screen_pick(world->scene, (vec2s){{world->input.x, world->input.y}}, &(vec2s){0});
}
