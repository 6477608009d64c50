// MP3 goes straight to libmpg123, which through libsndfile would print complaints, and stop at a
// length that it had guessed. libsndfile reads the rest.
#include "asset/sound/decoder.h"

#include <pthread.h>
#include <string.h>

#include <mpg123.h>
#include <sndfile.h>

#include "base/memory.h"

struct Decoder {
  const uint8_t *bytes;
  sf_count_t size, at;
  SNDFILE *file; // or else
  mpg123_handle *mp3;
  size_t frame_size;
};

static sf_count_t size_of(void *decoder) { return ((Decoder *)decoder)->size; }
static sf_count_t tell(void *decoder) { return ((Decoder *)decoder)->at; }

static sf_count_t seek(sf_count_t offset, int whence, void *context) {
  Decoder *decoder = context;
  sf_count_t end = decoder->size;
  sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? decoder->at : end;
  if (offset < -from) return -1;
  return decoder->at = offset > end - from ? end : from + offset;
}

static sf_count_t read_bytes(void *to, sf_count_t count, void *context) {
  Decoder *decoder = context;
  if (count > decoder->size - decoder->at) count = decoder->size - decoder->at;
  if (count <= 0) return 0;
  memcpy(to, decoder->bytes + decoder->at, (size_t)count);
  decoder->at += count;
  return count;
}

static bool open_file(Decoder *decoder, SoundShape *shape, Error *error) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; // the library's last error is global
  SF_VIRTUAL_IO io = {.get_filelen = size_of, .seek = seek, .read = read_bytes, .tell = tell};
  SF_INFO info = {0};
  pthread_mutex_lock(&lock);
  decoder->file = sf_open_virtual(&io, SFM_READ, &info, decoder);
  if (!decoder->file) error_set(error, FAULT_SCENE, "%s", sf_strerror(NULL));
  pthread_mutex_unlock(&lock);
  *shape = (SoundShape){info.frames == SF_COUNT_MAX ? 0 : (uint64_t)info.frames, info.channels,
                        info.samplerate, true};
  return decoder->file;
}

static bool open_mp3(Decoder *decoder, SoundShape *shape, Error *error) {
  mpg123_handle *mp3 = decoder->mp3 = mpg123_new(NULL, NULL);
  if (!mp3) return budget_exceeded(NULL, error);
  mpg123_param(mp3, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_SKIP_ID3V2, 0);
  long rate = 0;
  int channels = 0;
  if (mpg123_open_feed(mp3) || mpg123_feed(mp3, decoder->bytes, (size_t)decoder->size) ||
      mpg123_getformat(mp3, &rate, &channels, NULL))
    return error_set(error, FAULT_SCENE, "no sound was found in it");
  // Later frames of another rate or width are then converted.
  mpg123_format_none(mp3);
  mpg123_format(mp3, rate, channels, MPG123_ENC_FLOAT_32);
  decoder->frame_size = (size_t)channels * sizeof(float);
  *shape = (SoundShape){.channels = channels, .rate = (int)rate};
  return true;
}

Decoder *decoder_open(const uint8_t *bytes, size_t size, const SoundHeader *header,
                      SoundShape *shape, Error *error) {
  Decoder *decoder = memory_require(NULL, sizeof *decoder, error);
  if (!decoder) return NULL;
  *decoder = (Decoder){bytes, .size = (sf_count_t)size};
  if ((header->format == SOUND_MP3 ? open_mp3 : open_file)(decoder, shape, error)) return decoder;
  decoder_close(decoder);
  return NULL;
}

void decoder_close(Decoder *decoder) {
  if (decoder->file) sf_close(decoder->file);
  mpg123_delete(decoder->mp3);
  memory_free(decoder);
}

size_t decoder_read(Decoder *decoder, float *values, size_t frames) {
  if (decoder->file) {
    sf_count_t count = sf_readf_float(decoder->file, values, (sf_count_t)frames);
    return count > 0 ? (size_t)count : 0;
  }
  size_t size = 0;
  int status = MPG123_NEW_FORMAT;
  while (status == MPG123_NEW_FORMAT && !size)
    status = mpg123_read(decoder->mp3, values, frames * decoder->frame_size, &size);
  return size / decoder->frame_size;
}
