#include "asset/sound/load.h"

#include <math.h>

#include "asset/sound/decoder.h"
#include "asset/sound/header.h"
#include "base/hash.h"

enum { BLOCK = 8192, MOST_CHANNELS = 64, MOST_RATE = 1000000 };
static const double MISSING_SECONDS = 0.05; // that a change of rate or an edit may cost

// For each number of channels, the side on which each one stands.
static const char *const WAVE_SIDES[] = {"",      "L",      "LR",      "LRC",     "LRLR",
                                         "LRCLR", "LRCCLR", "LRCCCLR", "LRCCLRLR"};
static const char *const OGG_SIDES[] = {"",      "L",      "LR",      "LCR",     "LRLR",
                                        "LCRLR", "LCRLRC", "LCRLRCC", "LCRLRLRC"};

typedef struct {
  int channels;
  float weights[2][MOST_CHANNELS];
} Mixdown;

// Each side's weights add up to 1, so that no mix can clip.
static Mixdown mixdown_of(int channels, const char *const *layouts) {
  Mixdown mixdown = {.channels = channels};
  for (int side = 0; side < 2; side++) {
    float *weights = mixdown.weights[side], sum = 0;
    for (int i = 0; i < channels; i++) {
      int place = channels < (int)COUNT_OF(WAVE_SIDES) ? layouts[channels][i] : "LR"[i % 2];
      weights[i] = place == 'C' ? (float)M_SQRT1_2 : (float)(place == "LR"[side]);
      sum += weights[i];
    }
    for (int i = 0; i < channels && sum > 0; i++) weights[i] /= sum;
  }
  return mixdown;
}

static void put_frames(Samples *samples, size_t first, const float *values, size_t count,
                       const Mixdown *mixdown) {
  for (size_t frame = first; frame < first + count; frame++, values += mixdown->channels) {
    for (int side = 0; side < samples->channels; side++) {
      float sum = 0;
      for (int i = 0; i < mixdown->channels; i++) sum += values[i] * mixdown->weights[side][i];
      samples_put(samples, frame, side, sum);
    }
  }
}

// Leaves `samples` with as many frames as there turn out to be.
static bool fill(Samples **samples, Decoder *decoder, const Mixdown *mixdown, const Host *host,
                 size_t memory, Error *error) {
  float block[BLOCK];
  size_t done = 0, room = BLOCK / (size_t)mixdown->channels;
  for (size_t count; (count = decoder_read(decoder, block, room)); done += count) {
    if (host->should_stop(host->context, error)) return false;
    uint64_t needed = (uint64_t)done + count;
    if (needed > (*samples)->frames &&
        !samples_resize(samples, needed + needed / 4, memory, error) &&
        !samples_resize(samples, needed, memory, error))
      return false;
    put_frames(*samples, done, block, count, mixdown);
  }
  return samples_resize(samples, done, memory, error);
}

static bool check_shape(const SoundShape *shape, Error *error) {
  if (shape->channels < 1 || shape->channels > MOST_CHANNELS)
    return error_set(error, FAULT_SCENE, "a sound may have 1 to %d channels, not %d", MOST_CHANNELS,
                     shape->channels);
  if (shape->rate < 1 || shape->rate > MOST_RATE)
    return error_set(error, FAULT_SCENE, "a sound may have 1 to %d samples a second, not %d",
                     MOST_RATE, shape->rate);
  return true;
}

// Decoders pass over what is damaged, or stop there.
static bool check_length(const Samples *samples, const SoundHeader *header, const SoundShape *shape,
                         Error *error) {
  double expected = fmax(header->seconds, (double)shape->frames / shape->rate);
  if (samples_seconds(samples) < expected - MISSING_SECONDS)
    return sound_is_damaged(header, NULL, error);
  return samples->frames ||
         error_set(error, FAULT_SCENE, "the file is damaged, or holds no samples");
}

static Samples *decode(const Bytes *file, const Host *host, size_t memory, Error *error) {
  const uint8_t *bytes = (const uint8_t *)file->items;
  SoundHeader header;
  SoundShape shape;
  if (!sound_header_read(bytes, file->count, &header, error)) return NULL;
  Decoder *decoder = decoder_open(bytes, file->count, &header, &shape, error);
  if (!decoder) {
    sound_is_damaged(&header, error->message, error);
    return NULL;
  }
  Samples *samples = NULL;
  bool done = check_shape(&shape, error);
  if (done) {
    bool has_ogg_order = header.format == SOUND_OGG && shape.keeps_ogg_order;
    Mixdown mixdown = mixdown_of(shape.channels, has_ogg_order ? OGG_SIDES : WAVE_SIDES);
    samples = samples_create(shape.frames, shape.channels > 1 ? 2 : 1, shape.rate, memory, error);
    done = samples && fill(&samples, decoder, &mixdown, host, memory, error) &&
           check_length(samples, &header, &shape, error);
  }
  decoder_close(decoder);
  if (done) samples_seal(samples);
  if (!done) samples_release(samples);
  return done ? samples : NULL;
}

// The same file may also have been tried as a picture.
static uint64_t key_of(uint64_t fingerprint) { return hash_text(fingerprint, "sound"); }

Samples *samples_load(Cache *cache, const Host *host, const char *path, size_t memory,
                      Error *error) {
  uint64_t fingerprint = 0;
  if (host->fingerprint(host->context, path, &fingerprint, error) != READ_OK) return NULL;
  Asset asset = {0};
  if (!cache_find(cache, key_of(fingerprint), &asset)) {
    Budget budget = {.limit = memory};
    Bytes bytes = {0};
    if (host->read(host->context, path, FILE_ASSET, &budget, &bytes, error) != READ_OK) return NULL;
    asset.samples = decode(&bytes, host, memory, error);
    if (asset.samples) cache_store(cache, key_of(hash_bytes(0, bytes.items, bytes.count)), &asset);
    array_free(&bytes);
  }
  Samples *samples = asset.samples;
  if (samples && samples_fit(samples->frames, samples->channels, memory, error)) return samples;
  samples_release(samples);
  error_set(error, error->fault, "cannot load the sound '%s': %s", path, error->message);
  return NULL;
}
