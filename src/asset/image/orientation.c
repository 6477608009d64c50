#include "asset/image/orientation.h"

#include <string.h>

#include <webp/demux.h>

#include "base/memory.h"

static const char EXIF_MARK[6] = "Exif\0";

static bool is_marked(const uint8_t *bytes, size_t size) {
  return size >= sizeof EXIF_MARK && !memcmp(bytes, EXIF_MARK, sizeof EXIF_MARK);
}

static size_t read_number(const uint8_t *bytes, size_t size, bool big_endian) {
  size_t number = 0;
  for (size_t i = 0; i < size; i++) number = number << 8 | bytes[big_endian ? i : size - 1 - i];
  return number;
}

// Read here, since libexif's licence would bind everyone who shares an exported page. The data is
// a TIFF header and a list of entries: a tag, a type, a count and a value.
static Orientation read_exif(const uint8_t *bytes, size_t size) {
  enum { HEADER_SIZE = 8, ENTRY_SIZE = 12, ORIENTATION = 0x112, SHORT = 3, LONG = 4 };
  const Orientation by_value[] = {{0, 0, 0}, {0, 0, 0}, {0, 1, 0}, {0, 1, 1}, {0, 0, 1},
                                  {1, 0, 0}, {1, 0, 1}, {1, 1, 1}, {1, 1, 0}};
  if (size < HEADER_SIZE) return by_value[0];
  bool big = bytes[0] == 'M';
  size_t at = read_number(bytes + 4, 4, big), value = 0;
  size_t count = at <= size - 2 ? read_number(bytes + at, 2, big) : 0;
  for (at += 2; count > 0 && size - at >= ENTRY_SIZE; count--, at += ENTRY_SIZE) {
    size_t type = read_number(bytes + at + 2, 2, big);
    if (read_number(bytes + at, 2, big) == ORIENTATION && (type == SHORT || type == LONG))
      value = read_number(bytes + at + 8, type == SHORT ? 2 : 4, big);
  }
  return by_value[value < COUNT_OF(by_value) ? value : 0];
}

Orientation orientation_of_jpeg(const uint8_t *bytes, size_t size) {
  enum { MARKER = 0xFF, APP1 = 0xE1, START_OF_SCAN = 0xDA };
  for (size_t at = 2; at + 4 <= size;) {
    if (bytes[at] != MARKER || bytes[at + 1] == MARKER) { // padding
      at++;
      continue;
    }
    size_t length = (size_t)bytes[at + 2] << 8 | bytes[at + 3];
    if (bytes[at + 1] == START_OF_SCAN || length < 2 || length > size - at - 2) break;
    if (bytes[at + 1] == APP1 && is_marked(bytes + at + 4, length - 2))
      return read_exif(bytes + at + 4 + sizeof EXIF_MARK, length - 2 - sizeof EXIF_MARK);
    at += 2 + length;
  }
  return (Orientation){0};
}

// Here the data should come without the mark, though some programs write it.
static Orientation read_chunk(WebPData chunk) {
  size_t mark = is_marked(chunk.bytes, chunk.size) ? sizeof EXIF_MARK : 0;
  return read_exif(chunk.bytes + mark, chunk.size - mark);
}

Orientation orientation_of_webp(const uint8_t *bytes, size_t size) {
  Orientation orientation = {0};
  WebPDemuxer *chunks = WebPDemux(&(WebPData){bytes, size});
  WebPChunkIterator found;
  if (chunks && WebPDemuxGetChunk(chunks, "EXIF", 1, &found)) {
    orientation = read_chunk(found.chunk);
    WebPDemuxReleaseChunkIterator(&found);
  }
  WebPDemuxDelete(chunks);
  return orientation;
}
