// Makes speakers play what a scene's voices say. It only reads the scene, and holds nothing of it
// between calls, so the next call may bring another.
#pragma once

#include "audio/speakers.h"
#include "scene/data/scene.h"

typedef struct Audio Audio;

// Takes over `speakers`, even if it fails for lack of memory. NULL stays NULL.
Audio *audio_create(Speakers *speakers);
void audio_destroy(Audio *audio); // NULL is fine

// Call after each step. Unless the scene's clock `runs`, all fades out.
void audio_follow(Audio *audio, const Scene *scene, bool runs);

bool audio_is_sounding(const Audio *audio);
// Whether voices wait for the speakers to open, so that the next call should come soon.
bool audio_is_waiting(const Audio *audio);
