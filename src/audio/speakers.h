// Where sound comes out: openal/ implements it on a desktop, and web/ in a page. It plays clips on
// numbered channels, mixes them, and keeps the sum from clipping.
#pragma once

#include <stdint.h>

#include "base/error.h"

enum { SPEAKERS_RATE = 48000, SPEAKERS_CHANNELS = 192, SPEAKERS_CLIPS = 256 };
// In seconds: by then a new gain has been reached, smoothly.
static const double SPEAKERS_FADE = 0.08;

typedef struct Speakers Speakers;

// These match web/player/speakers.ts.
typedef enum { SPEAKERS_OFF, SPEAKERS_OPENING, SPEAKERS_ON } SpeakersState;

typedef struct {
  float gain;
  float pan;   // from -1 on the left to 1, for a clip of one side
  float speed; // frames of the clip for each of the speakers'
} Playing;

// The system's own. It returns at once, and they may stay off. NULL if memory runs out.
Speakers *speakers_open(void);
// Ones whose time passes only in speakers_render. Not in a page.
Speakers *speakers_open_loopback(Error *error);
void speakers_close(Speakers *speakers); // NULL is fine

SpeakersState speakers_state(Speakers *speakers);

// The rest is for speakers that have been on.

// Seconds that they have played for.
double speakers_clock(Speakers *speakers);
// While they rest, their clock stands and they cost nothing.
void speakers_rest(Speakers *speakers, bool rests);

// Copies `values`, which have 1 or 2 sides in turn. False if there is no room.
bool speakers_load(Speakers *speakers, int clip, const int16_t *values, size_t frames, int sides);
void speakers_unload(Speakers *speakers, int clip);

// From any frame but 0, it fades in.
void speakers_start(Speakers *speakers, int channel, int clip, size_t frame, bool loops,
                    Playing playing);
void speakers_adjust(Speakers *speakers, int channel, Playing playing);
// At once, so it should be silent.
void speakers_stop(Speakers *speakers, int channel);

// Fills `values` with left and right in turn.
void speakers_render(Speakers *speakers, int16_t *values, size_t frames);
