#include "asset/font.h"

#include <string.h>

// Of an OpenType file: its header, and each record in its list of tables.
enum { HEADER_SIZE = 12, RECORD_SIZE = 16, TAG_SIZE = 4 };

static uint64_t number_at(const Bytes *file, uint64_t at, int size) {
  uint64_t number = 0;
  for (int i = 0; i < size; i++)
    number = number << 8 | (at + i < file->count ? (uint8_t)file->items[at + i] : 0);
  return number;
}

// `tags` are run together.
static bool has_tag(const Bytes *file, uint64_t at, const char *tags, size_t size) {
  for (size_t i = 0; i + TAG_SIZE <= size && at + TAG_SIZE <= file->count; i += TAG_SIZE)
    if (!memcmp(file->items + at, tags + i, TAG_SIZE)) return true;
  return false;
}

#define HAS_TAG(file, at, tags) has_tag(file, at, tags, sizeof(tags))

// NULL if there is none. Of a collection, the first font counts.
static const char *fault_of(const Bytes *file) {
  enum { NEEDED_TABLES = 5 };
  if (HAS_TAG(file, 0, "wOFFwOF2")) return "it is packed as WOFF; use its .ttf or .otf file";
  uint64_t start = HAS_TAG(file, 0, "ttcf") ? number_at(file, HEADER_SIZE, 4) : 0;
  if (!HAS_TAG(file, start, "\0\1\0\0OTTOtrue")) return "it is not a TrueType or OpenType font";
  uint64_t end = start + HEADER_SIZE + RECORD_SIZE * number_at(file, start + TAG_SIZE, 2);
  int needed = 0;
  bool has_outlines = false, is_cut = end > file->count;
  for (uint64_t at = start + HEADER_SIZE; at < end && !is_cut; at += RECORD_SIZE) {
    is_cut = number_at(file, at + 8, 4) + number_at(file, at + 12, 4) > file->count;
    needed += HAS_TAG(file, at, "cmapheadhheahmtxmaxp");
    has_outlines |= HAS_TAG(file, at, "glyfCFF CFF2");
  }
  if (is_cut) return "the file is cut short";
  if (needed < NEEDED_TABLES) return "the file is damaged";
  return has_outlines ? NULL : "its letters are pictures, and only outlines can be drawn";
}

bool font_read(const Host *host, const char *path, Budget *budget, Bytes *bytes, Error *error) {
  if (host->read(host->context, path, FILE_ASSET, budget, bytes, error) != READ_OK) return false;
  const char *fault = fault_of(bytes);
  if (!fault) return true;
  array_free(bytes);
  return error_set(error, FAULT_SCENE, "cannot load the font '%s': %s", path, fault);
}
