#include "asset/sound/header.h"

#include <math.h>
#include <string.h>

typedef struct {
  const uint8_t *bytes;
  size_t size;
} Span;

static bool has_at(Span file, uint64_t at, const char *text) {
  return at + strlen(text) <= file.size && !memcmp(file.bytes + at, text, strlen(text));
}

// These three take what lies past the end for zeros.
static unsigned byte_at(Span file, uint64_t at) { return at < file.size ? file.bytes[at] : 0; }

static uint64_t big_endian(Span file, uint64_t at, unsigned count) {
  uint64_t number = 0;
  for (unsigned i = 0; i < count; i++) number = number << 8 | byte_at(file, at + i);
  return number;
}

static uint32_t little_endian(Span file, uint64_t at) {
  return __builtin_bswap32((uint32_t)big_endian(file, at, 4));
}

static bool wave_is_whole(Span file) {
  // A program that writes to a pipe cannot know the size, and gives one near the largest.
  const uint32_t unknown = 0x7FFF0000;
  if (has_at(file, 12, "ds64")) return (uint64_t)little_endian(file, 20) + 8 <= file.size;
  for (uint64_t at = 12; at + 8 <= file.size;) {
    uint64_t size = little_endian(file, at + 4);
    if (has_at(file, at, "data")) return size >= unknown || at + 8 + size <= file.size;
    at += 8 + size + size % 2;
  }
  return (uint64_t)little_endian(file, 4) + 8 <= file.size;
}

// `is_chain` is set if one recording follows another.
static bool ogg_is_whole(Span file, bool *is_chain) {
  enum { FLAGS = 5, FIRST_PAGE = 2, LAST_PAGE = 4, SEGMENTS = 26 };
  uint64_t at = 0;
  bool has_ended = false;
  while (has_at(file, at, "OggS")) {
    *is_chain |= has_ended && byte_at(file, at + FLAGS) & FIRST_PAGE;
    has_ended = byte_at(file, at + FLAGS) & LAST_PAGE;
    uint64_t table = at + SEGMENTS + 1, count = byte_at(file, at + SEGMENTS);
    at = table + count;
    for (uint64_t i = 0; i < count; i++) at += byte_at(file, table + i);
  }
  return has_ended && at <= file.size;
}

static double flac_seconds(Span file, uint64_t start) {
  uint64_t facts = big_endian(file, start + 18, 8);
  uint64_t rate = facts >> 44, frames = facts & ((UINT64_C(1) << 36) - 1);
  return rate ? (double)frames / (double)rate : 0;
}

// Most encoders put a tag with the number of frames into the first. Without one, any run of frames
// is a whole file.
static double mp3_seconds(Span file, uint64_t start) {
  enum { HAS_FRAMES = 1, TAG_REACH = 40, MPEG_1 = 3, MPEG_2 = 2 };
  const double padding = 4096; // the most samples that a decoder trims from the two ends
  static const double RATES[] = {44100, 48000, 32000, INFINITY};
  unsigned version = byte_at(file, start + 1) >> 3 & 3;
  double rate = RATES[byte_at(file, start + 2) >> 2 & 3];
  rate /= version == MPEG_1 ? 1 : version == MPEG_2 ? 2 : 4;
  for (uint64_t at = start; at < start + TAG_REACH; at++)
    if ((has_at(file, at, "Xing") || has_at(file, at, "Info")) &&
        byte_at(file, at + 7) & HAS_FRAMES)
      return ((double)big_endian(file, at + 8, 4) * (version == MPEG_1 ? 1152 : 576) - padding) /
             rate;
  return 0;
}

static uint64_t id3_size(Span file) {
  if (!has_at(file, 0, "ID3")) return 0;
  uint64_t size = 0;
  for (unsigned i = 6; i < 10; i++) size = size << 7 | (byte_at(file, i) & 0x7F);
  return 10 + size;
}

static bool starts_as_mp3(Span file) {
  return has_at(file, 0, "ID3") || (big_endian(file, 0, 2) & 0xFFE6) == 0xFFE2;
}

static bool refuse_format(Span file, Error *error) {
  if (!file.size) return error_set(error, FAULT_SCENE, "the file is empty");
  const char *other = has_at(file, 4, "ftyp")   ? "an MP4 or M4A file, and "
                      : has_at(file, 0, "MThd") ? "a MIDI score, and "
                      : has_at(file, 0, "FORM") ? "an AIFF file, and "
                                                : "";
  return error_set(error, FAULT_SCENE, "it is %snot a WAV, Ogg, MP3 or FLAC file", other);
}

bool sound_is_damaged(const SoundHeader *header, const char *reason, Error *error) {
  static const char *const NAMES[] = {"WAV", "Ogg", "MP3", "FLAC"};
  const char *name = NAMES[header->format];
  if (!reason) return error_set(error, FAULT_SCENE, "the %s file is cut off or damaged", name);
  return error_set(error, error->fault, "the %s file is cut off, damaged or of a rare kind (%s)",
                   name, reason);
}

bool sound_header_read(const uint8_t *bytes, size_t size, SoundHeader *header, Error *error) {
  Span file = {bytes, size};
  uint64_t start = id3_size(file);
  bool is_whole = true, is_chain = false;
  if ((has_at(file, 0, "RIFF") || has_at(file, 0, "RF64")) && has_at(file, 8, "WAVE")) {
    *header = (SoundHeader){.format = SOUND_WAV};
    is_whole = wave_is_whole(file);
  } else if (has_at(file, 0, "OggS")) {
    *header = (SoundHeader){.format = SOUND_OGG};
    is_whole = ogg_is_whole(file, &is_chain);
  } else if (has_at(file, start, "fLaC")) {
    *header = (SoundHeader){SOUND_FLAC, flac_seconds(file, start)};
  } else if (starts_as_mp3(file)) {
    *header = (SoundHeader){SOUND_MP3, mp3_seconds(file, start)};
  } else {
    return refuse_format(file, error);
  }
  if (is_chain)
    return error_set(error, FAULT_SCENE,
                     "the Ogg file is several joined end to end; save it again as one recording");
  return is_whole || sound_is_damaged(header, NULL, error);
}
