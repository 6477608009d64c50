// The browser sets and draws the text, in the fonts that the desktop embeds and then in its own.
#include "platform/typesetter.h"

#include "base/text.h"
#include "platform/web/page.h"

// In bytes: as far as it is worth looking for a first letter, or past a boundary.
enum { LOOK_AHEAD = 128 };

struct Typesetter {
  ARRAY(uint32_t) characters;
  ARRAY(PlacedGlyph) glyphs;
  ARRAY(uint8_t) coverage;
};

Typesetter *typesetter_create(Error *error) {
  return memory_require(NULL, sizeof(Typesetter), error);
}

void typesetter_destroy(Typesetter *typesetter) {
  if (!typesetter) return;
  array_free(&typesetter->characters);
  array_free(&typesetter->glyphs);
  array_free(&typesetter->coverage);
  memory_free(typesetter);
}

Typeface typesetter_add_face(Typesetter *typesetter, const Bytes *file) {
  (void)typesetter;
  return (Typeface)page_text_add_face(file->items, file->count);
}

void typesetter_remove_face(Typesetter *typesetter, Typeface face) {
  (void)typesetter;
  page_text_remove_face((int)face);
}

bool typesetter_face_is_ready(Typesetter *typesetter, Typeface face) {
  (void)typesetter;
  return page_text_face_is_ready((int)face);
}

static bool decode(Typesetter *typesetter, TextSpan text) {
  typesetter->characters.count = 0;
  while (text.start < text.end) {
    uint32_t character = text_next(&text.start);
    if (!array_push(NULL, &typesetter->characters, character)) return false;
  }
  return true;
}

bool typesetter_is_right_to_left(TextSpan paragraph) {
  uint32_t characters[LOOK_AHEAD];
  size_t count = 0;
  bool is_ascii = true; // which is asked about in every frame, and needs no word from the page
  for (; paragraph.start < paragraph.end && count < COUNT_OF(characters); count++) {
    characters[count] = text_next(&paragraph.start);
    is_ascii &= characters[count] < 0x80;
  }
  return !is_ascii && page_text_is_right_to_left(characters, count);
}

bool typesetter_shape(Typesetter *typesetter, Typeface face, bool right_to_left, TextSpan text,
                      ShapedLine *line) {
  if (!decode(typesetter, text)) return false;
  line->count = page_text_shape((int)face, right_to_left, typesetter->characters.items,
                                typesetter->characters.count, &line->width);
  if (!array_reserve(NULL, &typesetter->glyphs, line->count)) return false;
  page_text_take_glyphs(typesetter->glyphs.items);
  line->glyphs = typesetter->glyphs.items;
  return true;
}

bool typesetter_draw_glyph(Typesetter *typesetter, GlyphId glyph, float width, float height,
                           float shift, GlyphPicture *picture) {
  int box[4];
  page_text_draw(glyph, width, height, shift, box);
  if (!array_reserve(NULL, &typesetter->coverage, (size_t)box[2] * (size_t)box[3])) return false;
  page_text_take_coverage(typesetter->coverage.items);
  *picture = (GlyphPicture){box[0], box[1], box[2], box[3], typesetter->coverage.items};
  return true;
}

const char *typesetter_boundary(Typesetter *typesetter, BoundaryKind kind, TextSpan text,
                                const char *at) {
  if (text.end - at > LOOK_AHEAD) text.end = at + LOOK_AHEAD;
  size_t before = 0;
  for (const char *next = text.start; next < at; before += next <= at) text_next(&next);
  if (!decode(typesetter, text)) return at;
  size_t boundary = page_text_boundary(kind == BOUNDARY_LINE, typesetter->characters.items,
                                       typesetter->characters.count, before);
  for (; boundary > 0; boundary--) text_next(&text.start);
  return text.start;
}

// A browser does not say which characters it has no font for.
bool typesetter_take_advice(Typesetter *typesetter, Error *advice) {
  (void)typesetter;
  if (!page_text_take_refusal()) return false;
  error_set(advice, FAULT_SYSTEM,
            "the browser finds a label's font damaged, so the built-in one stands in");
  return true;
}
