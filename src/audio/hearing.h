// How each of a scene's voices reaches the camera.
#pragma once

#include "audio/speakers.h"
#include "scene/sound/voice.h"

enum { MOST_HEARD = 64 };

typedef struct {
  const Voice *voice;
  Playing playing;
  float loudness;
} Heard;

// Fills `heard` with the loudest voices, and of equal ones the newest. Gives how many.
// Those for which `is_playing` is true are favoured, so that near equals do not take turns.
size_t hear_voices(const Scene *scene, bool (*is_playing)(void *context, const Voice *voice),
                   void *context, Heard heard[MOST_HEARD]);
