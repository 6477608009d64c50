#include "audio/clips.h"

#include <math.h>

#include "base/hash.h"
#include "base/memory.h"

static const double EASE_IN = 0.002, EASE_OUT = 0.005, KEPT_FOR = 4; // in seconds
static const float QUIET = 0.01F;
static const size_t MOST_UNUSED = 64 * MEBIBYTE;

static bool starts_quietly(const Samples *samples) {
  return fabsf(samples_get(samples, 0, 0)) < QUIET && fabsf(samples_get(samples, 0, 1)) < QUIET;
}

// Whether the step from its end to its start is no steeper than those around it.
static bool ends_meet(const Samples *samples) {
  enum { AROUND = 256 };
  size_t frames = samples->frames, around = frames / 2 < AROUND ? frames / 2 : AROUND;
  for (int side = 0; side < samples->channels; side++) {
    float seam = 0, steepest = 0;
    for (size_t i = frames - around; i <= frames + around; i++) {
      float step = fabsf(samples_get(samples, i % frames, side) -
                         samples_get(samples, (i - 1) % frames, side));
      if (i % frames)
        steepest = fmaxf(steepest, step);
      else
        seam = step;
    }
    if (seam > 1.5F * steepest + QUIET) return false;
  }
  return true;
}

// Fades the `frames` that lie `stride` values apart, from silence at the first.
static void ease(int16_t *first, ptrdiff_t stride, size_t frames) {
  for (size_t i = 0; i < frames; i++, first += stride)
    *first = (int16_t)(*first * (1 - cos(M_PI * (double)i / (double)frames)) / 2);
}

static void ease_ends(const Samples *samples, int16_t *values, int sides) {
  double most = (double)samples->frames / 4;
  int16_t *last = values + (samples->frames - 1) * (size_t)sides;
  for (int side = 0; side < sides; side++) {
    if (!starts_quietly(samples))
      ease(values + side, sides, (size_t)fmin(EASE_IN * samples->rate, most));
    ease(last + side, -sides, (size_t)fmin(EASE_OUT * samples->rate, most));
  }
}

static void copy_values(const Samples *samples, int16_t *values, int sides) {
  if (!samples->is_tone && samples->channels == sides) {
    memcpy(values, samples->values, samples->frames * (size_t)sides * sizeof *values);
    return;
  }
  for (size_t frame = 0; frame < samples->frames; frame++) {
    int16_t value = (int16_t)lrintf(samples_get_mono(samples, frame) * INT16_MAX);
    for (int side = 0; side < sides; side++) *values++ = value;
  }
}

// Of those that no channel plays, or NO_CLIP.
static int find_oldest(const Clips *clips) {
  int oldest = NO_CLIP;
  for (int i = 0; i < SPEAKERS_CLIPS; i++) {
    const Clip *clip = &clips->all[i];
    if (clip->key && !clip->users &&
        (oldest == NO_CLIP || clip->used_at < clips->all[oldest].used_at))
      oldest = i;
  }
  return oldest;
}

static int find(const Clips *clips, uint64_t key) {
  for (int i = 0; i < SPEAKERS_CLIPS; i++)
    if (clips->all[i].key == key) return i;
  return NO_CLIP;
}

static int unload(Clips *clips, Speakers *speakers, int clip) {
  speakers_unload(speakers, clip);
  clips->all[clip] = (Clip){0};
  return clip;
}

int clips_take(Clips *clips, Speakers *speakers, const Samples *samples, bool loops,
               bool is_placed) {
  bool is_eased = !samples->is_tone && !(loops && ends_meet(samples));
  uint64_t key = hash_bytes(samples->hash, (bool[]){is_eased, is_placed}, 2 * sizeof(bool)) | 1;
  int clip = find(clips, key), sides = is_placed ? 1 : 2;
  if (clip != NO_CLIP) {
    clips->all[clip].users++;
    return clip;
  }
  _Static_assert(SPEAKERS_CLIPS > SPEAKERS_CHANNELS, "so that some clip has no user");
  clip = find(clips, 0);
  if (clip == NO_CLIP) clip = unload(clips, speakers, find_oldest(clips));
  size_t size = samples->frames * (size_t)sides * sizeof(int16_t);
  int16_t *values = memory_resize(NULL, NULL, size);
  if (!values) return NO_CLIP;
  copy_values(samples, values, sides);
  if (is_eased) ease_ends(samples, values, sides);
  bool is_loaded = speakers_load(speakers, clip, values, samples->frames, sides);
  memory_free(values);
  if (is_loaded) clips->all[clip] = (Clip){key, .users = 1, .size = size};
  return is_loaded ? clip : NO_CLIP;
}

void clips_give_back(Clips *clips, int clip, double now) {
  clips->all[clip].users--;
  clips->all[clip].used_at = now;
}

void clips_sweep(Clips *clips, Speakers *speakers, double now) {
  size_t unused = 0;
  for (int i = 0; i < SPEAKERS_CLIPS; i++) unused += clips->all[i].users ? 0 : clips->all[i].size;
  for (int oldest; (oldest = find_oldest(clips)) != NO_CLIP; unload(clips, speakers, oldest)) {
    if (unused <= MOST_UNUSED && now - clips->all[oldest].used_at < KEPT_FOR) return;
    unused -= clips->all[oldest].size;
  }
}
