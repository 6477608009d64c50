#include "asset/image/radiance.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "math/color.h"

enum { PARTS = 4, LONGEST_LITERAL = 128, DENSEST = 16 }; // the last in pixels to a byte

typedef struct {
  const uint8_t *next, *end;
} Reader;

typedef struct {
  int64_t width, height;
  bool from_top;
} Header;

static size_t left_in(const Reader *reader) { return (size_t)(reader->end - reader->next); }

static bool report_damage(Error *error) {
  return error_set(error, FAULT_SCENE, "this HDR file is damaged or cut off");
}

static bool read_line(Reader *reader, char *line, size_t room) {
  const uint8_t *end = memchr(reader->next, '\n', left_in(reader));
  if (!end) return false;
  text_copy(line, room, (const char *)reader->next, (size_t)(end - reader->next));
  line[strcspn(line, "\r")] = '\0';
  reader->next = end + 1;
  return true;
}

static bool read_header(Reader *reader, Header *header, Error *error) {
  char line[64];
  do {
    if (!read_line(reader, line, sizeof line)) return report_damage(error);
    if (!strncmp(line, "FORMAT=", 7) && !strstr(line, "rgbe"))
      return error_set(error, FAULT_SCENE, "this HDR file's colours are not RGB");
  } while (line[0]);
  if (!read_line(reader, line, sizeof line) || strlen(line) < 3) return report_damage(error);
  char *rest = NULL;
  header->from_top = line[0] == '-';
  header->height = strtoll(line + 2, &rest, 10);
  if (line[1] != 'Y' || strncmp(rest, " +X", 3) != 0)
    return error_set(error, FAULT_SCENE, "this HDR file is damaged, or stored on its side");
  header->width = strtoll(rest + 3, NULL, 10);
  return true;
}

// One of the four parts of each pixel in a row, as runs and literals.
static bool read_runs(Reader *reader, Radiance *row, size_t width, int part) {
  for (size_t x = 0; x < width;) {
    if (left_in(reader) == 0) return false;
    size_t count = *reader->next++;
    bool repeats = count > LONGEST_LITERAL;
    if (repeats) count -= LONGEST_LITERAL;
    size_t stored = repeats ? 1 : count;
    if (count == 0 || count > width - x || stored > left_in(reader)) return false;
    for (size_t i = 0; i < count; i++) row[x++].parts[part] = reader->next[repeats ? 0 : i];
    reader->next += stored;
  }
  return true;
}

static bool read_row(Reader *reader, Radiance *row, size_t width) {
  const uint8_t mark[PARTS] = {2, 2, (uint8_t)(width >> 8), (uint8_t)width};
  if (left_in(reader) >= PARTS && !memcmp(reader->next, mark, PARTS)) {
    reader->next += PARTS;
    for (int part = 0; part < PARTS; part++)
      if (!read_runs(reader, row, width, part)) return false;
    return true;
  }
  if (left_in(reader) < width * PARTS) return false;
  memcpy(row, reader->next, width * PARTS);
  reader->next += width * PARTS;
  return true;
}

// As an ordinary picture, it is clipped at white.
static void fill_pixels(Image *image) {
  enum { EXPONENTS = 24, LEAST_EXPONENT = 114 }; // beyond which all is black or white
  uint8_t bytes[EXPONENTS][256];
  for (int exponent = 0; exponent < EXPONENTS; exponent++) {
    for (int i = 0; i < 256; i++) {
      Radiance red = {{(uint8_t)i, 0, 0, (uint8_t)(LEAST_EXPONENT + exponent)}};
      bytes[exponent][i] = (uint8_t)lrintf(255 * linear_to_srgb(fminf(radiance_unpack(red).x, 1)));
    }
  }
  for (size_t i = 0; i < image_size(image); i += PARTS) {
    const uint8_t *parts = image->radiance[i / PARTS].parts;
    int exponent = (int)glm_clamp((float)(parts[3] - LEAST_EXPONENT), 0, EXPONENTS - 1);
    for (int k = 0; k < 3; k++) image->pixels[i + k] = bytes[exponent][parts[k]];
    image->pixels[i + 3] = UINT8_MAX;
  }
}

Image *radiance_decode(const uint8_t *bytes, size_t size, size_t memory, Error *error) {
  Reader reader = {bytes, bytes + size};
  Header header = {0};
  if (!read_header(&reader, &header, error) ||
      !image_fits(header.width, header.height, memory, error))
    return NULL;
  if ((size_t)(header.width * header.height) / DENSEST > size) {
    report_damage(error);
    return NULL;
  }
  Image *image = image_create_with_radiance(header.width, header.height, memory, error);
  for (int i = 0; image && i < image->height; i++) {
    size_t y = (size_t)(header.from_top ? image->height - 1 - i : i), width = (size_t)image->width;
    if (read_row(&reader, image->radiance + y * width, width)) continue;
    report_damage(error);
    image_release(image);
    return NULL;
  }
  if (image) fill_pixels(image);
  return image;
}
