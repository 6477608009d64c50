#include "scene/sound/tone.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/hash.h"

static const double ATTACK = 0.005, RELEASE = 0.03; // in seconds
static const double NOISE_STEPS = 16;               // in one turn of its pitch

// A saw's fall is spread over two frames, or its highest overtones would come back out of tune.
static double saw(double phase, double step) {
  double after = 1 - phase / step, before = 1 - (1 - phase) / step;
  return 2 * phase - 1 + (after > 0 ? after * after : 0) - (before > 0 ? before * before : 0);
}

static double random_at(uint64_t place) {
  return (double)(hash_bytes(0, &place, sizeof place) >> 11) * 0x1p-52 - 1;
}

static double noise(double place) {
  double from = random_at((uint64_t)place), to = random_at((uint64_t)place + 1);
  return from + (to - from) * (place - floor(place));
}

static double wave_value(Wave wave, double turns, double step) {
  double phase = turns - floor(turns), opposite = phase + (phase < 0.5 ? 0.5 : -0.5);
  switch (wave) {
  case WAVE_SINE: return sin(2 * M_PI * phase);
  case WAVE_SQUARE: return saw(opposite, step) - saw(phase, step);
  case WAVE_SAW: return saw(opposite, step);
  default: return noise(turns * NOISE_STEPS);
  }
}

static double swell(double share) {
  return share >= 1 ? 1 : share <= 0 ? 0 : share * share * (3 - 2 * share);
}

float tone_value(const Tone *tone, size_t frame) {
  double time = (double)frame / TONE_RATE, half = tone->seconds / 2;
  double loudness =
      swell(time / fmin(ATTACK, half)) * swell((tone->seconds - time) / fmin(RELEASE, half));
  return (float)(loudness * wave_value(tone->wave, time * tone->hertz, tone->hertz / TONE_RATE));
}

bool note_parse(const char *name, double *hertz) {
  static const char SCALE[] = "C D EF G A B";
  const char *letter =
      isalpha((unsigned char)*name) ? strchr(SCALE, toupper((unsigned char)*name)) : NULL;
  if (!letter) return false;
  int accidental = (name[1] == '#') - (name[1] == 'b');
  const char *octave = name + 1 + (accidental != 0);
  if (!isdigit((unsigned char)octave[0]) || octave[1]) return false;
  int semitones = (int)(letter - strchr(SCALE, 'A')) + accidental + 12 * (*octave - '4');
  *hertz = 440 * exp2(semitones / 12.0);
  return true;
}
