#include "input/input.h"

#include <math.h>

// How far, in pixels, the pointer may stray during a click.
static const float CLICK_REACH = 4;

const char *const BUTTON_NAMES[BUTTON_COUNT + 1] = {"left", "middle", "right", NULL};
const char *const AXIS_NAMES[AXIS_COUNT + 1] = {
    "left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger", NULL};

KeyPress key_press_of(Key key, Key physical) {
  enum { LAST_LATIN = 0x24F };
  // A Cyrillic or Greek layout has no "w", so the US key stands in, and its own letter is `typed`.
  bool non_latin = key > LAST_LATIN && key < KEY_UP;
  if (physical && (non_latin || !key)) return (KeyPress){physical, physical, key};
  return (KeyPress){key, physical, KEY_NONE};
}

void events_add_look(Events *events, float dx, float dy) {
  if (dx == 0 && dy == 0) return;
  bool continues = events->count > 0 && events->items[events->count - 1].kind == EVENT_LOOK;
  if (!continues && !array_push(NULL, events, (Event){.kind = EVENT_LOOK})) return;
  events->items[events->count - 1].dx += dx;
  events->items[events->count - 1].dy += dy;
}

void input_begin_frame(Input *input) {
  int kept = 0;
  for (int i = 0; i < input->key_count; i++) {
    input->keys[i].fresh = false;
    if (!input->keys[i].released) input->keys[kept++] = input->keys[i];
  }
  input->key_count = kept;
  for (int i = 0; i < BUTTON_COUNT; i++) input->buttons[i].fresh = false;
  input->dx = input->dy = input->wheel = 0;
}

unsigned input_modifiers(const Input *input) {
  unsigned modifiers = 0;
  for (int i = 0; i < input->key_count; i++)
    if (!input->keys[i].released) modifiers |= key_modifier(input->keys[i].press.key);
  return modifiers;
}

// A key is known by its position where it has one, since the layout may change while it is held.
static HeldKey *find_held(Input *input, KeyPress press) {
  for (int i = 0; i < input->key_count; i++) {
    HeldKey *held = &input->keys[i];
    bool same = held->press.physical == press.physical &&
                (press.physical != KEY_NONE || held->press.key == press.key);
    if (same && !held->released) return held;
  }
  return NULL;
}

// When there is no room, a key that has already come up gives way.
static HeldKey *find_room(Input *input) {
  if (input->key_count < INPUT_MOST_KEYS) return &input->keys[input->key_count++];
  for (int i = 0; i < input->key_count; i++)
    if (input->keys[i].released) return &input->keys[i];
  return NULL;
}

static bool press_key(Input *input, Event *event) {
  if (event->press.key == KEY_NONE && event->press.physical == KEY_NONE) return false;
  event->repeat = find_held(input, event->press) != NULL;
  if (event->repeat) return true;
  HeldKey *held = find_room(input);
  if (!held) return false;
  event->modifiers |= key_modifier(event->press.key);
  *held = (HeldKey){.press = event->press, .modifiers = event->modifiers, .fresh = true};
  return true;
}

static bool release_key(Input *input, Event *event) {
  HeldKey *held = find_held(input, event->press);
  // An input file may leave out of a release the position that it gave the press.
  for (int i = 0; !held && event->press.key != KEY_NONE && i < input->key_count; i++)
    if (input->keys[i].press.key == event->press.key && !input->keys[i].released)
      held = &input->keys[i];
  if (!held) return false;
  held->released = true;
  event->press = held->press;
  event->modifiers = held->modifiers;
  return true;
}

static void move_pointer(Input *input, Event *event) {
  if (input->pointer_seen && !event->enters) {
    event->dx = event->x - input->x;
    event->dy = event->y - input->y;
  }
  input->pointer_seen = true;
  input->x = event->x;
  input->y = event->y;
  input->dx += event->dx;
  input->dy += event->dy;
  for (int i = 0; i < BUTTON_COUNT; i++) {
    HeldButton *button = &input->buttons[i];
    float strayed = hypotf(input->x - button->down_x, input->y - button->down_y);
    if (button->held && strayed > CLICK_REACH) button->dragged = true;
  }
}

static bool press_button(Input *input, const Event *event) {
  HeldButton *button = &input->buttons[event->button];
  if (button->held) return false;
  *button = (HeldButton){.held = true, .fresh = true, .down_x = input->x, .down_y = input->y};
  return true;
}

static bool release_button(Input *input, Event *event) {
  HeldButton *button = &input->buttons[event->button];
  if (!button->held) return false;
  button->held = false;
  event->click = !button->dragged && !event->cancelled;
  return true;
}

bool input_apply(Input *input, Event *event) {
  event->modifiers = input_modifiers(input);
  event->repeat = event->click = false;
  if (event->kind != EVENT_LOOK) event->dx = event->dy = 0;
  if (event->kind != EVENT_MOVE && event->kind != EVENT_RESIZE) {
    event->x = input->x;
    event->y = input->y;
  }
  switch (event->kind) {
  case EVENT_KEY_DOWN: return press_key(input, event);
  case EVENT_KEY_UP: return release_key(input, event);
  case EVENT_BUTTON_DOWN: return press_button(input, event);
  case EVENT_BUTTON_UP: return release_button(input, event);
  case EVENT_MOVE: move_pointer(input, event); break;
  case EVENT_WHEEL: input->wheel += event->steps; break;
  case EVENT_RESIZE: break;
  case EVENT_AXIS: input->axes[event->axis] = event->value; break;
  case EVENT_LOOK:
    input->dx += event->dx;
    input->dy += event->dy;
    break;
  case EVENT_UNLOCK: input->mouse_is_freed = true; break;
  }
  return true;
}

static bool names_key(Chord chord, KeyPress press) {
  return chord.key == (chord.physical ? press.physical : press.key);
}

static bool names_symbol(Chord chord, KeyPress press) {
  return !chord.physical && press.typed != KEY_NONE && chord.key == press.typed;
}

bool input_key_down(const Input *input, Chord chord) {
  unsigned now = input_modifiers(input);
  for (int i = 0; i < input->key_count; i++) {
    const HeldKey *held = &input->keys[i];
    if (held->released && !held->fresh) continue;
    if (!names_key(chord, held->press) && !names_symbol(chord, held->press)) continue;
    unsigned modifiers = (held->released ? 0 : now) | (held->fresh ? held->modifiers : 0);
    if (!(chord.modifiers & ~modifiers)) return true;
  }
  return false;
}

bool input_button_down(const Input *input, Button button) {
  return input->buttons[button].held || input->buttons[button].fresh;
}

int chord_fit(Chord chord, const Event *event) {
  enum { NOT_AT_ALL, LOOSELY, EXACTLY };
  if (chord.modifiers & ~event->modifiers) return NOT_AT_ALL;
  unsigned itself = key_modifier(event->press.key);
  unsigned extra = event->modifiers & ~chord.modifiers & ~itself;
  if (names_key(chord, event->press)) {
    if (!extra) return EXACTLY;
    return extra == MOD_SHIFT || itself || key_is_of_pad(chord.key) ? LOOSELY : NOT_AT_ALL;
  }
  // The modifier that it took to type a symbol is part of the symbol: Shift, or else AltGr.
  unsigned spent = event->modifiers & MOD_SHIFT ? MOD_SHIFT : MOD_ALT;
  return names_symbol(chord, event->press) && !(extra & ~spent) ? EXACTLY : NOT_AT_ALL;
}
