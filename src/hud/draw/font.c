#include "hud/draw/font.h"

#include <math.h>

#include "base/hash.h"
#include "base/map.h"

static const size_t GLYPHS_LIMIT = 16 * MEBIBYTE, LINES_LIMIT = 8 * MEBIBYTE;

typedef struct {
  ShapedLine line;
  PlacedGlyph glyphs[];
} CachedLine;

typedef struct {
  Typeface face;
  uint64_t round; // in which it was last asked for
} AddedFace;

struct Fonts {
  Typesetter *typesetter;
  Map glyphs, lines, faces;
  uint64_t round;                   // counts the calls of fonts_drop_unused_faces
  Budget glyph_memory, line_memory; // these only count
};

Fonts *fonts_create(Error *error) {
  Fonts *fonts = memory_require(NULL, sizeof *fonts, error);
  if (!fonts) return NULL;
  fonts->glyph_memory.limit = fonts->line_memory.limit = SIZE_MAX;
  fonts->typesetter = typesetter_create(error);
  if (fonts->typesetter) return fonts;
  memory_free(fonts);
  return NULL;
}

static bool drop_older(void *packing, void *value) {
  Glyph *glyph = value;
  if (glyph->packed_in >= *(uint64_t *)packing) return false;
  memory_free(glyph);
  return true;
}

void fonts_trim(Fonts *fonts, uint64_t packing) {
  if (fonts->glyph_memory.used > GLYPHS_LIMIT) map_sweep(&fonts->glyphs, drop_older, &packing);
}

static void drop_lines(Fonts *fonts) {
  for (size_t i = 0; i < fonts->lines.capacity; i++) memory_free(fonts->lines.entries[i].value);
  map_free(&fonts->lines);
}

static bool drop_if_unused(void *context, void *value) {
  const Fonts *fonts = context;
  AddedFace *added = value;
  if (added->round == fonts->round) return false;
  typesetter_remove_face(fonts->typesetter, added->face);
  memory_free(added);
  return true;
}

void fonts_drop_unused_faces(Fonts *fonts) {
  map_sweep(&fonts->faces, drop_if_unused, fonts);
  fonts->round++;
}

Typeface font_face_of(Fonts *fonts, uint64_t hash, const Bytes *file) {
  AddedFace *added = map_get(&fonts->faces, hash);
  if (!added) {
    added = memory_zeroed(NULL, sizeof *added);
    if (!added || !map_put(NULL, &fonts->faces, hash, added)) {
      memory_free(added);
      return TYPEFACE_SANS;
    }
    added->face = typesetter_add_face(fonts->typesetter, file);
  }
  added->round = fonts->round;
  return typesetter_face_is_ready(fonts->typesetter, added->face) ? added->face : TYPEFACE_SANS;
}

void fonts_destroy(Fonts *fonts) {
  if (!fonts) return;
  while (fonts->faces.count > 0) fonts_drop_unused_faces(fonts);
  map_free(&fonts->faces);
  map_sweep(&fonts->glyphs, drop_older, &(uint64_t){UINT64_MAX});
  map_free(&fonts->glyphs);
  drop_lines(fonts);
  typesetter_destroy(fonts->typesetter);
  memory_free(fonts);
}

Typesetter *fonts_typesetter(Fonts *fonts) { return fonts->typesetter; }

ShapedLine font_line(Fonts *fonts, Typeface face, bool right_to_left, TextSpan text) {
  uint64_t key = hash_bytes(2 * face + right_to_left, text.start, (size_t)(text.end - text.start));
  CachedLine *cached = map_get(&fonts->lines, key);
  if (cached) return cached->line;
  ShapedLine line;
  if (!typesetter_shape(fonts->typesetter, face, right_to_left, text, &line))
    return (ShapedLine){0};
  if (fonts->line_memory.used > LINES_LIMIT) drop_lines(fonts);
  cached = memory_zeroed(&fonts->line_memory, sizeof *cached + line.count * sizeof(PlacedGlyph));
  if (!cached) return line;
  cached->line = (ShapedLine){cached->glyphs, line.count, line.width};
  for (size_t i = 0; i < line.count; i++) cached->glyphs[i] = line.glyphs[i];
  if (!map_put(NULL, &fonts->lines, key, cached)) memory_free(cached);
  return line;
}

// Pictures are blended with no gamma step, which leaves small light text too thin.
static uint8_t embolden(int coverage) {
  return (uint8_t)(coverage + coverage * (255 - coverage) / 512);
}

static Glyph *rasterise(Fonts *fonts, GlyphKey key) {
  GlyphPicture picture;
  if (!typesetter_draw_glyph(fonts->typesetter, key.id, roundf(key.width * 4) / 4,
                             roundf(key.height * 4) / 4, (float)key.phase / GLYPH_PHASES, &picture))
    return NULL;
  int border = picture.width ? GLYPH_BORDER : 0;
  int width = picture.width + 2 * border, height = picture.height + 2 * border;
  Glyph *glyph =
      memory_zeroed(&fonts->glyph_memory, sizeof *glyph + (size_t)width * (size_t)height);
  if (!glyph) return NULL;
  *glyph = (Glyph){
      .left = picture.left - border, .top = picture.top - border, .width = width, .height = height};
  for (int y = 0; y < picture.height; y++)
    for (int x = 0; x < picture.width; x++)
      glyph->coverage[(y + border) * width + x + border] =
          embolden(picture.coverage[y * picture.width + x]);
  return glyph;
}

Glyph *font_glyph(Fonts *fonts, GlyphKey key) {
  uint64_t code = (uint64_t)lroundf(key.width * 4) << 49 | (uint64_t)lroundf(key.height * 4) << 34 |
                  (uint64_t)key.phase << 32 | key.id;
  Glyph *glyph = map_get(&fonts->glyphs, code);
  if (glyph) return glyph;
  glyph = rasterise(fonts, key);
  if (!glyph || map_put(NULL, &fonts->glyphs, code, glyph)) return glyph;
  memory_free(glyph);
  return NULL;
}
