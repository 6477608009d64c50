// What a voice is playing just now, from its samples around that moment. Both take in its volume
// and not its place, and give 1 for a sine at full strength, which is also their limit.
#pragma once

#include "scene/sound/voice.h"

enum { MOST_BANDS = 512 };

double voice_level(const Voice *voice);

// Fills `bands`, from 40 Hz to 16 kHz in equal steps of musical pitch.
bool voice_spectrum(const Voice *voice, double *bands, int count, Error *error);
