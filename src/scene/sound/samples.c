#include "scene/sound/samples.h"

#include <math.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/memory.h"

bool samples_fit(uint64_t frames, int channels, size_t memory, Error *error) {
  double size = (double)frames * channels * sizeof(int16_t);
  return size <= (double)memory ||
         error_set(error, FAULT_SCENE,
                   "out of memory: the sound needs %.0f MiB, and %zu are left (see --memory)",
                   ceil(size / MEBIBYTE), memory / MEBIBYTE);
}

Samples *samples_create(uint64_t frames, int channels, int rate, size_t memory, Error *error) {
  if (!samples_fit(frames, channels, memory, error)) return NULL;
  size_t size = (size_t)frames * (size_t)channels * sizeof(int16_t);
  Samples *samples = memory_require(NULL, sizeof *samples + size, error);
  if (samples)
    *samples = (Samples){.references = 1, .channels = channels, .rate = rate, .frames = frames};
  return samples;
}

bool samples_resize(Samples **samples, uint64_t frames, size_t memory, Error *error) {
  int channels = (*samples)->channels;
  if (!samples_fit(frames, channels, memory, error)) return false;
  size_t size = (size_t)frames * (size_t)channels * sizeof(int16_t);
  Samples *resized = memory_resize(NULL, *samples, sizeof *resized + size);
  if (!resized) return budget_exceeded(NULL, error);
  resized->frames = (size_t)frames;
  *samples = resized;
  return true;
}

void samples_put(Samples *samples, size_t frame, int channel, float value) {
  float within = value > 1 ? 1 : value < -1 ? -1 : isnan(value) ? 0 : value;
  samples->values[frame * (size_t)samples->channels + (size_t)channel] =
      (int16_t)lrintf(within * INT16_MAX);
}

void samples_seal(Samples *samples) {
  size_t count = samples->frames * (size_t)samples->channels;
  int peak = 0;
  for (size_t i = 0; i < count; i++)
    if (abs(samples->values[i]) > peak) peak = abs(samples->values[i]);
  samples->peak = (float)peak / INT16_MAX;
  samples->hash = hash_bytes(2 * (uint64_t)samples->rate + (uint64_t)samples->channels,
                             samples->values, count * sizeof(int16_t));
}

Samples *samples_of_tone(Tone tone, Error *error) {
  Samples *samples = samples_create(0, 1, TONE_RATE, 0, error);
  if (!samples) return NULL;
  samples->is_tone = true;
  samples->tone = tone;
  samples->frames = (size_t)ceil(tone.seconds * TONE_RATE);
  samples->peak = 1;
  samples->hash = hash_bytes(tone.wave, (double[]){tone.hertz, tone.seconds}, 2 * sizeof(double));
  return samples;
}

float samples_get(const Samples *samples, size_t frame, int side) {
  if (samples->is_tone) return tone_value(&samples->tone, frame);
  size_t at = samples->channels == 2 ? 2 * frame + (size_t)side : frame;
  return (float)samples->values[at] * (1.0F / INT16_MAX);
}

float samples_get_mono(const Samples *samples, size_t frame) {
  float left = samples_get(samples, frame, 0);
  return samples->channels == 2 ? (left + samples_get(samples, frame, 1)) / 2 : left;
}

Samples *samples_retain(Samples *samples) {
  atomic_fetch_add(&samples->references, 1);
  return samples;
}

void samples_release(Samples *samples) {
  if (samples && atomic_fetch_sub(&samples->references, 1) == 1) memory_free(samples);
}
