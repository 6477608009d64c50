// What a sound file says of itself. Decoders take a file that was cut off for a shorter one, so
// that is found out here.
#pragma once

#include <stdint.h>

#include "base/error.h"

typedef struct {
  const char *format; // its name
  bool is_ogg;
  bool is_bare_mp3; // with no tag to give its length
  double seconds;   // that it claims to last, where only decoding can test that; or else 0
} SoundHeader;

// Fails if the file is of no format that we read, or lacks its end.
bool sound_header_read(const uint8_t *bytes, size_t size, SoundHeader *header, Error *error);

// Always false.
bool sound_is_cut_off(const SoundHeader *header, Error *error);
