// The sound of a render, frame by frame.
#pragma once

#include "audio/audio.h"
#include "platform/soundtrack.h"

typedef struct {
  double fps;
  int64_t frames;
  Speakers *speakers; // NULL until the scene has a sound
  Audio *audio;       // which owns them
  Soundtrack track;
} Take;

Take take_begin(double fps);
// Adds what is heard while the frame that has just been run is on show.
bool take_add_frame(Take *take, const Scene *scene, Error *error);
void take_free(Take *take);
