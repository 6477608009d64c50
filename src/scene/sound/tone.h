// The sound of `beep`, as a formula.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TONE_RATE = 48000 };

typedef enum { WAVE_SINE, WAVE_SQUARE, WAVE_SAW, WAVE_NOISE } Wave;

typedef struct {
  Wave wave;
  double hertz, seconds;
} Tone;

// From -1 to 1. It swells from silence and dies away to it.
float tone_value(const Tone *tone, size_t frame);

// Reads a name such as "A4", "F#3" or "Bb5". False if it is none.
bool note_parse(const char *name, double *hertz);
