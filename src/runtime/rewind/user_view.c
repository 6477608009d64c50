#include "runtime/rewind/user_view.h"

static Viewing viewing_of(const World *world) {
  return (Viewing){world_surroundings(world), world->scene->camera,
                   world->scene->settings.wireframe, world->scene->settings.paused};
}

static void set_viewing(World *world, const Viewing *viewing) {
  world_set_surroundings(world, &viewing->surroundings);
  world->scene->camera = viewing->camera;
  world->scene->settings.wireframe = viewing->wireframe;
  world->scene->settings.paused = viewing->paused;
}

void user_view_begin(UserView *view, const World *world) {
  *view = (UserView){.user = viewing_of(world)};
}

void user_view_lend(UserView *view, World *world) {
  Camera *camera = &view->user.camera;
  view->own = viewing_of(world);
  view->follows_script |= world->script_moves_camera;
  if (view->follows_script && !view->is_moved) *camera = view->own.camera;
  if (camera->controls == CONTROLS_NONE) camera->controls = CONTROLS_ORBIT;
  view->lent = *camera;
  view->user.wireframe = view->own.wireframe != view->flips_wireframe;
  view->user.paused = false; // the timeline says whether it plays
  set_viewing(world, &view->user);
  world->is_frozen = true;
}

void user_view_take_back(UserView *view, World *world) {
  view->user = viewing_of(world);
  view->is_moved |= !carry_over_same_camera(&view->user.camera, &view->lent);
  view->flips_wireframe = view->user.wireframe != view->own.wireframe;
  set_viewing(world, &view->own);
  world->is_frozen = false;
}

void user_view_take_edit(UserView *view, World *world, const Camera *camera) {
  user_view_take_back(view, world);
  view->user.camera = *camera;
  user_view_lend(view, world);
}

static const HeldKey *find_held(const Input *input, KeyPress press) {
  for (int i = 0; i < input->key_count; i++) {
    const HeldKey *held = &input->keys[i];
    if (!held->released && held->press.key == press.key && held->press.physical == press.physical)
      return held;
  }
  return NULL;
}

static void add_keys_missing_from(const Input *other, const Input *input, EventKind kind,
                                  Events *events) {
  for (int i = 0; i < input->key_count; i++)
    if (!input->keys[i].released && !find_held(other, input->keys[i].press))
      (void)array_push(NULL, events, (Event){.kind = kind, .press = input->keys[i].press});
}

static void add_events(const Surroundings *from, const Surroundings *to, Events *events) {
  const Input *old = &from->input, *now = &to->input;
  add_keys_missing_from(now, old, EVENT_KEY_UP, events);
  add_keys_missing_from(old, now, EVENT_KEY_DOWN, events);
  for (Button button = 0; button < BUTTON_COUNT; button++)
    if (old->buttons[button].held && !now->buttons[button].held)
      (void)array_push(NULL, events,
                       (Event){.kind = EVENT_BUTTON_UP, .button = button, .cancelled = true});
  for (PadAxis axis = 0; axis < AXIS_COUNT; axis++)
    if (old->axes[axis] != now->axes[axis])
      (void)array_push(NULL, events,
                       (Event){.kind = EVENT_AXIS, .axis = axis, .value = now->axes[axis]});
  if (from->width != to->width || from->height != to->height)
    (void)array_push(NULL, events, (Event){.kind = EVENT_RESIZE, .x = to->width, .y = to->height});
  if (now->pointer_seen && (!old->pointer_seen || old->x != now->x || old->y != now->y))
    (void)array_push(NULL, events,
                     (Event){.kind = EVENT_MOVE, .x = now->x, .y = now->y, .enters = true});
}

void user_view_end(const UserView *view, World *world, Events *events) {
  Scene *scene = world->scene;
  ControlsKind controls = scene->camera.controls;
  if (!view->follows_script && controls != CONTROLS_NONE) {
    scene->camera = view->user.camera;
    scene->camera.controls = controls;
  }
  scene->settings.wireframe = view->user.wireframe;
  add_events(&view->own.surroundings, &view->user.surroundings, events);
}
