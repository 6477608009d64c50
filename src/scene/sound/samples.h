// The content of a sound. Once sealed it never changes, so scenes and threads can share it.
#pragma once

#include <stdatomic.h>

#include "base/error.h"
#include "scene/sound/tone.h"

typedef struct {
  atomic_int references;
  int channels; // 1 or 2
  int rate;     // in frames a second
  size_t frames;
  float peak; // from 0 to 1
  uint64_t hash;
  bool is_tone; // it has no values, but works them out from `tone` when they are read
  Tone tone;
  int16_t values[]; // the channels of each frame in turn
} Samples;

// Fails by name if the values would need more than `memory` bytes.
bool samples_fit(uint64_t frames, int channels, size_t memory, Error *error);

// One reference to silence of a size that passes samples_fit.
Samples *samples_create(uint64_t frames, int channels, int rate, size_t memory, Error *error);
// Before it is sealed or shared. New frames are unfilled, and a failure changes nothing.
bool samples_resize(Samples **samples, uint64_t frames, size_t memory, Error *error);
// `value` is clamped to -1..1, and NaN is silence.
void samples_put(Samples *samples, size_t frame, int channel, float value);
// Call once the values are filled: works out `peak` and `hash`.
void samples_seal(Samples *samples);

// One reference, already sealed.
Samples *samples_of_tone(Tone tone, Error *error);

// A sound of one channel has it on both sides, 0 and 1.
float samples_get(const Samples *samples, size_t frame, int side);
float samples_get_mono(const Samples *samples, size_t frame);

static inline double samples_seconds(const Samples *samples) {
  return (double)samples->frames / samples->rate;
}

Samples *samples_retain(Samples *samples);
void samples_release(Samples *samples); // NULL is fine
