#include "platform/sdl/gamepads.h"

#include <assert.h>
#include <math.h>

static_assert(SDL_CONTROLLER_BUTTON_DPAD_RIGHT == KEY_PAD_RIGHT - KEY_PAD_A &&
                  (int)SDL_CONTROLLER_AXIS_MAX == (int)AXIS_COUNT,
              "buttons and axes are in SDL's order");

void gamepads_use(Gamepads *gamepads, bool uses) {
  if (uses == gamepads->in_use) return;
  gamepads->in_use = uses;
  if (uses) {
    // So that a game can be tried while the editor has the focus.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    // Left to itself, SDL would wake a thousand times a second to look.
    SDL_SetHint(SDL_HINT_AUTO_UPDATE_JOYSTICKS, "0");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // a failure leaves the scene with none
    return;
  }
  for (size_t i = 0; i < gamepads->open.count; i++)
    SDL_GameControllerClose(gamepads->open.items[i].controller);
  array_free(&gamepads->open);
  // After a start that failed, this would end the window's events too.
  if (SDL_WasInit(SDL_INIT_GAMECONTROLLER)) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void gamepads_update(const Gamepads *gamepads) {
  if (gamepads->in_use) SDL_GameControllerUpdate();
}

static OpenGamepad *find(const Gamepads *gamepads, SDL_JoystickID id) {
  for (size_t i = 0; i < gamepads->open.count; i++)
    if (gamepads->open.items[i].id == id) return &gamepads->open.items[i];
  return NULL;
}

// By all that there are, since the place that an event names may have moved up meanwhile.
static void open_new(Gamepads *gamepads) {
  for (int place = 0; place < SDL_NumJoysticks(); place++) {
    OpenGamepad pad = {.id = SDL_JoystickGetDeviceInstanceID(place)};
    if (find(gamepads, pad.id) || !SDL_IsGameController(place)) continue;
    pad.controller = SDL_GameControllerOpen(place);
    if (pad.controller && !array_push(NULL, &gamepads->open, pad))
      SDL_GameControllerClose(pad.controller);
  }
}

static void close_one(Gamepads *gamepads, OpenGamepad *pad) {
  if (!pad) return;
  SDL_GameControllerClose(pad->controller);
  *pad = gamepads->open.items[--gamepads->open.count];
}

static void move_axis(OpenGamepad *pad, const SDL_ControllerAxisEvent *event) {
  if (!pad || event->axis >= AXIS_COUNT) return;
  bool counts_down = event->axis == AXIS_LEFT_Y || event->axis == AXIS_RIGHT_Y;
  float value = fmaxf((float)event->value / SDL_JOYSTICK_AXIS_MAX, -1);
  pad->state.axes[event->axis] = counts_down ? 0 - value : value;
}

static void set_button(OpenGamepad *pad, const SDL_ControllerButtonEvent *event) {
  if (!pad || event->button > SDL_CONTROLLER_BUTTON_DPAD_RIGHT) return;
  pad->state.buttons &= ~(1U << event->button);
  pad->state.buttons |= (uint32_t)(event->state == SDL_PRESSED) << event->button;
}

void gamepads_translate(Gamepads *gamepads, const SDL_Event *event, Events *events) {
  if (!gamepads->in_use) return;
  switch (event->type) {
  case SDL_CONTROLLERDEVICEADDED: open_new(gamepads); break;
  case SDL_CONTROLLERDEVICEREMOVED:
    close_one(gamepads, find(gamepads, event->cdevice.which));
    break;
  case SDL_CONTROLLERAXISMOTION:
    move_axis(find(gamepads, event->caxis.which), &event->caxis);
    break;
  case SDL_CONTROLLERBUTTONDOWN:
  case SDL_CONTROLLERBUTTONUP:
    set_button(find(gamepads, event->cbutton.which), &event->cbutton);
    gamepads_report(gamepads, events); // at once, or a short tap would be lost
    break;
  default: break;
  }
}

void gamepads_report(Gamepads *gamepads, Events *events) {
  Gamepad all = {0};
  for (size_t i = 0; i < gamepads->open.count; i++)
    gamepad_merge(&all, &gamepads->open.items[i].state);
  gamepad_report(&gamepads->told, all, events);
}

double gamepads_longest_sleep(const Gamepads *gamepads) {
  return gamepads->open.count > 0 ? 1.0 / 60 : INFINITY;
}
