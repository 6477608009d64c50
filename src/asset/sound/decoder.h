// Turns a sound file into numbers: desktop/ and web/ implement it.
#pragma once

#include <stdint.h>

#include "asset/sound/header.h"

typedef struct Decoder Decoder;

typedef struct {
  uint64_t frames; // that it expects, or 0
  int channels, rate;
  bool keeps_ogg_order; // of the channels, which it would otherwise give in a WAV file's
} SoundShape;

// `bytes` must outlive it. A failure gives only the decoder's own reason.
Decoder *decoder_open(const uint8_t *bytes, size_t size, const SoundHeader *header,
                      SoundShape *shape, Error *error);
void decoder_close(Decoder *decoder);

// Fills `values` with the channels of each frame in turn. Gives how many frames: 0 at the end.
size_t decoder_read(Decoder *decoder, float *values, size_t frames);
