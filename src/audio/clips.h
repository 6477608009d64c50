// The copies of sounds that the speakers hold, by content. Their ends are eased, so that no sound
// starts or ends with a click, whatever its samples.
#pragma once

#include "audio/speakers.h"
#include "scene/sound/samples.h"

enum { NO_CLIP = -1 };

typedef struct {
  uint64_t key; // 0 for none
  int users;
  double used_at;
  size_t size;
} Clip;

// A zeroed one is empty.
typedef struct {
  Clip all[SPEAKERS_CLIPS];
} Clips;

// A sound that is placed has one side, and any other has two. NO_CLIP if memory runs out.
int clips_take(Clips *clips, Speakers *speakers, const Samples *samples, bool loops,
               bool is_placed);
void clips_give_back(Clips *clips, int clip, double now);

// Unloads those that have long had no user, and the oldest if there are too many.
void clips_sweep(Clips *clips, Speakers *speakers, double now);
