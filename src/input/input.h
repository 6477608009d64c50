// Input events, the same from a window and from a file, and the state that they add up to.
#pragma once

#include <stdbool.h>

#include "base/array.h"
#include "input/key.h"

typedef enum { BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT, BUTTON_COUNT } Button;
extern const char *const BUTTON_NAMES[BUTTON_COUNT + 1]; // ends with NULL

// Of a gamepad. A stick goes from -1 to 1, right and up, and a trigger from 0 to 1.
typedef enum {
  AXIS_LEFT_X,
  AXIS_LEFT_Y,
  AXIS_RIGHT_X,
  AXIS_RIGHT_Y,
  AXIS_LEFT_TRIGGER,
  AXIS_RIGHT_TRIGGER,
  AXIS_COUNT
} PadAxis;
extern const char *const AXIS_NAMES[AXIS_COUNT + 1]; // ends with NULL

typedef enum {
  EVENT_KEY_DOWN, // of a key that is already down: a repeat
  EVENT_KEY_UP,
  EVENT_MOVE,
  EVENT_BUTTON_DOWN, // wherever the last move left the pointer
  EVENT_BUTTON_UP,
  EVENT_WHEEL,
  EVENT_RESIZE,
  EVENT_AXIS,
  EVENT_LOOK,   // the mouse moves by `dx` and `dy`, and the pointer stays
  EVENT_UNLOCK, // the system or a panel has taken the locked mouse away from the scene
} EventKind;

typedef struct {
  Key key;      // by the user's layout
  Key physical; // by position
  Key typed;    // the symbol that it typed, if that is another: '+' for Shift and '=' in the US
} KeyPress;

// From what the system says of a key. Either may be KEY_NONE.
KeyPress key_press_of(Key key, Key physical);

typedef struct {
  EventKind kind;
  KeyPress press;
  Button button;
  float x, y;  // the pointer's place or the new size, in logical pixels from the top left
  float steps; // of the wheel; positive is away from the user
  PadAxis axis;
  float value;    // of that, with no dead zone
  bool enters;    // a move: the pointer comes in from outside, so it has moved no distance
  bool cancelled; // a button's release: the window lost the focus, so it completes nothing

  // Filled in by input_apply.
  unsigned modifiers; // held at the time; for a key going up, as when it went down
  bool repeat;
  float dx, dy; // how far the pointer moved
  bool click;   // a button came up about where it went down
} Event;

typedef ARRAY(Event) Events;

enum { INPUT_MOST_KEYS = 32 };

typedef struct {
  KeyPress press;
  unsigned modifiers; // as when it went down
  bool fresh;         // went down in this frame
  bool released;      // went up in this frame
} HeldKey;

typedef struct {
  bool held, fresh;
  bool dragged;         // the pointer has left the place where it went down
  float down_x, down_y; // that place
} HeldButton;

// Plain data: a zeroed one is valid, and a copy stands alone.
typedef struct {
  HeldKey keys[INPUT_MOST_KEYS];
  int key_count;
  HeldButton buttons[BUTTON_COUNT];
  bool pointer_seen;
  float x, y;
  float dx, dy, wheel;    // sums over this frame
  float axes[AXIS_COUNT]; // see gamepad_axis
  bool mouse_is_freed;    // from a script's lock; see runtime/mouse_lock.h
} Input;

// Appends an EVENT_LOOK on no budget, or adds to one that is last: a mouse may report a thousand
// times a second.
void events_add_look(Events *events, float dx, float dy);

void input_begin_frame(Input *input);

// Takes `event` into the state and completes it. False if it means nothing and should be dropped,
// as does the release of a key that is not down.
bool input_apply(Input *input, Event *event);

unsigned input_modifiers(const Input *input);

// A tap shorter than a frame counts as down for that frame. Modifiers that `chord` does not name
// make no difference.
bool input_key_down(const Input *input, Chord chord);
bool input_button_down(const Input *input, Button button);

// How well `chord` fits a completed key event: 0 not at all. Of a script's bindings, only those
// that fit best fire; so "x" fits Shift and X, but "shift+x" fits it better.
int chord_fit(Chord chord, const Event *event);
