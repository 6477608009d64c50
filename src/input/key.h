// Keys, and the names that scripts and input files give them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

// The lower-case character that a key types with no modifier, or one of the constants below.
typedef uint32_t Key;

enum {
  KEY_NONE = 0,
  KEY_SPACE = ' ',
  KEY_UP = 0x110000, // past Unicode
  KEY_DOWN,
  KEY_LEFT,
  KEY_RIGHT,
  KEY_ENTER,
  KEY_ESCAPE,
  KEY_TAB,
  KEY_BACKSPACE,
  KEY_DELETE,
  KEY_INSERT,
  KEY_HOME,
  KEY_END,
  KEY_PAGE_UP,
  KEY_PAGE_DOWN,
  KEY_CAPS_LOCK,
  KEY_SHIFT,
  KEY_CTRL,
  KEY_ALT,
  KEY_SUPER,
  KEY_F1, // F2 to F12 follow
  KEY_F12 = KEY_F1 + 11,
  KEY_PAD_A, // a gamepad's buttons, in SDL's order, and then its triggers when they are pulled
  KEY_PAD_B,
  KEY_PAD_X,
  KEY_PAD_Y,
  KEY_PAD_BACK,
  KEY_PAD_GUIDE,
  KEY_PAD_START,
  KEY_PAD_LEFT_STICK,
  KEY_PAD_RIGHT_STICK,
  KEY_PAD_LEFT_SHOULDER,
  KEY_PAD_RIGHT_SHOULDER,
  KEY_PAD_UP,
  KEY_PAD_DOWN,
  KEY_PAD_LEFT,
  KEY_PAD_RIGHT,
  KEY_PAD_LEFT_TRIGGER,
  KEY_PAD_RIGHT_TRIGGER,
};

#define KEY_F(number) (KEY_F1 + (number)-1)

typedef enum { MOD_SHIFT = 1, MOD_CTRL = 2, MOD_ALT = 4, MOD_SUPER = 8 } Modifier;

// What a name such as "ctrl+s" or "physical:w" stands for.
typedef struct {
  Key key;
  unsigned modifiers;
  bool physical; // `key` names a position: the one where a US keyboard has that key
} Chord;

typedef struct {
  char text[64];
} ChordName;

// Ignores letter case. An unknown name fails with a suggestion.
bool chord_parse(const char *name, Chord *chord, Error *error);

// The one spelling of a chord, which chord_parse reads back.
ChordName chord_name(Chord chord);

// The key that types `character`, which may be in either case.
Key key_from_character(uint32_t character);

static inline bool key_is_of_pad(Key key) { return key >= KEY_PAD_A; }

// The modifier that `key` is, or 0.
unsigned key_modifier(Key key);
