// What a sound file says of itself. Decoders take a file that was cut off for a shorter one, so
// that is found out here.
#pragma once

#include <stdint.h>

#include "base/error.h"

typedef enum { SOUND_WAV, SOUND_OGG, SOUND_MP3, SOUND_FLAC } SoundFormat;

typedef struct {
  SoundFormat format;
  double seconds; // that it must at least last, where only decoding can test that; or else 0
} SoundHeader;

// Fails if the file is of no format that we read, or lacks its end.
bool sound_header_read(const uint8_t *bytes, size_t size, SoundHeader *header, Error *error);

// Always false. `reason` may be NULL.
bool sound_is_damaged(const SoundHeader *header, const char *reason, Error *error);
