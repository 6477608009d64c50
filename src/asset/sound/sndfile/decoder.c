#include "asset/sound/decoder.h"

#include <pthread.h>
#include <string.h>

#include <sndfile.h>

#include "base/memory.h"

// The library guesses a bare MP3's length from the file's size and its first frame, and reads no
// further. So it is told of a file that is larger by more than any two frames can differ.
enum { MP3_OVERSTATEMENT = 32 };

struct Decoder {
  const uint8_t *bytes;
  sf_count_t size, stated_size, at;
  SNDFILE *file;
};

static sf_count_t size_of(void *decoder) { return ((Decoder *)decoder)->stated_size; }
static sf_count_t tell(void *decoder) { return ((Decoder *)decoder)->at; }

static sf_count_t seek(sf_count_t offset, int whence, void *context) {
  Decoder *decoder = context;
  sf_count_t end = decoder->stated_size;
  sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? decoder->at : end;
  if (offset < -from) return -1;
  return decoder->at = offset > end - from ? end : from + offset;
}

static sf_count_t read_bytes(void *to, sf_count_t count, void *context) {
  Decoder *decoder = context;
  bool is_past_bytes = decoder->at > decoder->size; // as when it looks for a tag at the end
  sf_count_t left = (is_past_bytes ? decoder->stated_size : decoder->size) - decoder->at;
  if (count > left) count = left;
  if (count <= 0) return 0;
  if (is_past_bytes)
    memset(to, 0, (size_t)count);
  else
    memcpy(to, decoder->bytes + decoder->at, (size_t)count);
  decoder->at += count;
  return count;
}

Decoder *decoder_open(const uint8_t *bytes, size_t size, const SoundHeader *header,
                      SoundShape *shape, Error *error) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; // the library's last error is global
  Decoder *decoder = memory_require(NULL, sizeof *decoder, error);
  if (!decoder) return NULL;
  *decoder = (Decoder){bytes, .size = (sf_count_t)size};
  decoder->stated_size = decoder->size * (header->is_bare_mp3 ? MP3_OVERSTATEMENT : 1);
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
  bool knows_length = !header->is_bare_mp3 && info.frames != SF_COUNT_MAX;
  *shape =
      (SoundShape){knows_length ? (uint64_t)info.frames : 0, info.channels, info.samplerate, true};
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
