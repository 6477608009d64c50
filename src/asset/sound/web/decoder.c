// The browser has decoded each sound file before the program sees it.
#include "asset/sound/decoder.h"

#include "base/memory.h"
#include "platform/web/page.h"

struct Decoder {
  size_t at;
};

Decoder *decoder_open(const uint8_t *bytes, size_t size, const SoundHeader *header,
                      SoundShape *shape, Error *error) {
  (void)header;
  int facts[3];
  if (!page_sound_open(bytes, size, facts)) {
    error_set(error, FAULT_SCENE, "this browser cannot decode it");
    return NULL;
  }
  *shape = (SoundShape){(uint64_t)facts[0], .channels = facts[1], .rate = facts[2]};
  return memory_require(NULL, sizeof(Decoder), error);
}

void decoder_close(Decoder *decoder) { memory_free(decoder); }

size_t decoder_read(Decoder *decoder, float *values, size_t frames) {
  size_t count = page_sound_read(decoder->at, values, frames);
  decoder->at += count;
  return count;
}
