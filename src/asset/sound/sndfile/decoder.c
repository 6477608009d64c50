#include "asset/sound/decoder.h"

#include <pthread.h>
#include <string.h>

#include <sndfile.h>

#include "base/memory.h"

struct Decoder {
  const uint8_t *bytes;
  sf_count_t size, at;
  SNDFILE *file;
};

static sf_count_t size_of(void *decoder) { return ((Decoder *)decoder)->size; }
static sf_count_t tell(void *decoder) { return ((Decoder *)decoder)->at; }

static sf_count_t seek(sf_count_t offset, int whence, void *context) {
  Decoder *decoder = context;
  sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? decoder->at : decoder->size;
  if (offset < -from) return -1;
  return decoder->at = offset > decoder->size - from ? decoder->size : from + offset;
}

static sf_count_t read_bytes(void *to, sf_count_t count, void *context) {
  Decoder *decoder = context;
  if (count > decoder->size - decoder->at) count = decoder->size - decoder->at;
  if (count <= 0) return 0;
  memcpy(to, decoder->bytes + decoder->at, (size_t)count);
  decoder->at += count;
  return count;
}

Decoder *decoder_open(const uint8_t *bytes, size_t size, SoundShape *shape, Error *error) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; // the library's last error is global
  Decoder *decoder = memory_require(NULL, sizeof *decoder, error);
  if (!decoder) return NULL;
  *decoder = (Decoder){bytes, .size = (sf_count_t)size};
  SF_VIRTUAL_IO io = {.get_filelen = size_of, .seek = seek, .read = read_bytes, .tell = tell};
  SF_INFO info = {0};
  pthread_mutex_lock(&lock);
  decoder->file = sf_open_virtual(&io, SFM_READ, &info, decoder);
  if (!decoder->file) error_set(error, FAULT_SCENE, "%s", sf_strerror(NULL));
  pthread_mutex_unlock(&lock);
  if (!decoder->file) {
    memory_free(decoder);
    return NULL;
  }
  *shape = (SoundShape){(uint64_t)info.frames, info.channels, info.samplerate, true};
  return decoder;
}

void decoder_close(Decoder *decoder) {
  sf_close(decoder->file);
  memory_free(decoder);
}

size_t decoder_read(Decoder *decoder, float *values, size_t frames) {
  sf_count_t count = sf_readf_float(decoder->file, values, (sf_count_t)frames);
  return count > 0 ? (size_t)count : 0;
}
