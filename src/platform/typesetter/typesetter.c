// HarfBuzz shapes, ICU knows directions and breaks, and fontconfig finds fonts. Pango cannot take
// a font from memory, and raqm reads a font's tables again for each line, at 20 times the cost.
#include "platform/typesetter.h"

#include <unicode/ubrk.h>
#include <unicode/uchar.h>

#include "base/text.h"
#include "platform/typesetter/rasteriser.h"
#include "platform/typesetter/runs.h"

// A GlyphId is a font's index above so many bits of a glyph's.
enum { GLYPH_BITS = 16 };

typedef enum { PACKAGE_CJK, PACKAGE_SYMBOLS, PACKAGE_OTHERS, PACKAGE_COUNT } FontPackage;

static const char *const PACKAGES[PACKAGE_COUNT] = {
    [PACKAGE_CJK] = "fonts-noto-cjk",
    [PACKAGE_SYMBOLS] = "fonts-symbola (coloured emoji cannot be drawn)",
    [PACKAGE_OTHERS] = "fonts-noto-core",
};

struct Typesetter {
  FontList fonts;
  TextRuns line;
  hb_buffer_t *buffer;
  ARRAY(PlacedGlyph) glyphs;
  Rasteriser rasteriser;
  UBreakIterator *boundaries[BOUNDARY_LINE + 1];
  uint32_t missing[PACKAGE_COUNT]; // the first such character, or 0
  bool advised[PACKAGE_COUNT];
};

Typesetter *typesetter_create(Error *error) {
  return memory_require(NULL, sizeof(Typesetter), error);
}

void typesetter_destroy(Typesetter *typesetter) {
  if (!typesetter) return;
  for (size_t i = 0; i < COUNT_OF(typesetter->boundaries); i++)
    ubrk_close(typesetter->boundaries[i]);
  rasteriser_free(&typesetter->rasteriser);
  array_free(&typesetter->glyphs);
  hb_buffer_destroy(typesetter->buffer);
  text_runs_free(&typesetter->line);
  font_list_free(&typesetter->fonts);
  memory_free(typesetter);
}

Typeface typesetter_add_face(Typesetter *typesetter, const Bytes *file) {
  bool has_room = TYPEFACE_COUNT + typesetter->fonts.installed.count < UINT32_MAX >> GLYPH_BITS;
  return has_room ? (Typeface)font_list_add(&typesetter->fonts, file) : TYPEFACE_SANS;
}

void typesetter_remove_face(Typesetter *typesetter, Typeface face) {
  if (face >= TYPEFACE_COUNT) font_list_remove(&typesetter->fonts, (int)face);
}

bool typesetter_face_is_ready(Typesetter *typesetter, Typeface face) {
  (void)typesetter;
  (void)face;
  return true;
}

bool typesetter_is_right_to_left(TextSpan paragraph) {
  while (paragraph.start < paragraph.end) {
    UCharDirection direction = u_charDirection((UChar32)text_next(&paragraph.start));
    if (direction == U_LEFT_TO_RIGHT) return false;
    if (direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC) return true;
  }
  return false;
}

static void note_missing(Typesetter *typesetter, uint32_t character) {
  UChar32 code = (UChar32)character;
  int width = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
  FontPackage package = PACKAGE_OTHERS;
  if (width == U_EA_WIDE || width == U_EA_FULLWIDTH || width == U_EA_HALFWIDTH)
    package = PACKAGE_CJK;
  if (u_hasBinaryProperty(code, UCHAR_EMOJI)) package = PACKAGE_SYMBOLS;
  if (!typesetter->missing[package]) typesetter->missing[package] = character;
}

bool typesetter_take_advice(Typesetter *typesetter, Error *advice) {
  for (FontPackage package = 0; package < PACKAGE_COUNT; package++) {
    uint32_t missing = typesetter->missing[package];
    if (!missing || typesetter->advised[package]) continue;
    typesetter->advised[package] = true;
    char character[U8_MAX_LENGTH + 1] = "";
    size_t size = 0;
    U8_APPEND_UNSAFE(character, size, missing);
    error_set(advice, FAULT_SYSTEM,
              "no installed font has %s (U+%04X): install one, such as %s, and start again",
              character, missing, PACKAGES[package]);
    return true;
  }
  return false;
}

// Adds the run's glyphs at the right end of a line that is `width` ems long.
static bool shape_run(Typesetter *typesetter, TextRun run, float *width) {
  // DejaVu's "fi" blurs into one letter at small sizes, and would spoil the columns of code.
  static const hb_feature_t NO_LIGATURES = {HB_TAG('l', 'i', 'g', 'a'), 0, HB_FEATURE_GLOBAL_START,
                                            HB_FEATURE_GLOBAL_END};
  hb_buffer_t *buffer = typesetter->buffer;
  hb_font_t *font = font_list_get(&typesetter->fonts, run.font);
  hb_buffer_clear_contents(buffer);
  hb_buffer_add_codepoints(buffer, typesetter->line.characters.items,
                           (int)typesetter->line.characters.count, (unsigned)run.start, run.count);
  hb_buffer_set_direction(buffer, run.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer, run.script);
  hb_buffer_set_language(buffer, run.language);
  hb_shape(font, buffer, &NO_LIGATURES, run.script == HB_SCRIPT_LATIN);

  unsigned count = 0;
  const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
  float em = (float)hb_face_get_upem(hb_font_get_face(font));
  for (unsigned i = 0; i < count; i++) {
    PlacedGlyph glyph = {(GlyphId)run.font << GLYPH_BITS | glyphs[i].codepoint,
                         *width + (float)places[i].x_offset / em, -(float)places[i].y_offset / em};
    if (!array_push(NULL, &typesetter->glyphs, glyph)) return false;
    *width += (float)places[i].x_advance / em;
  }
  return hb_buffer_allocation_successful(buffer);
}

bool typesetter_shape(Typesetter *typesetter, Typeface face, bool right_to_left, TextSpan text,
                      ShapedLine *line) {
  if (!typesetter->buffer) typesetter->buffer = hb_buffer_create();
  if (!text_runs_find(&typesetter->line, &typesetter->fonts, face, right_to_left, text))
    return false;
  float width = 0;
  typesetter->glyphs.count = 0;
  for (size_t i = 0; i < typesetter->line.runs.count; i++) {
    TextRun run = typesetter->line.runs.items[i];
    if (run.font == FONT_NONE) {
      for (int at = run.start; at < run.start + run.count; at++)
        note_missing(typesetter, typesetter->line.characters.items[at]);
      run.font = (int)face;
    }
    if (!shape_run(typesetter, run, &width)) return false;
  }
  *line = (ShapedLine){typesetter->glyphs.items, typesetter->glyphs.count, width};
  return true;
}

bool typesetter_draw_glyph(Typesetter *typesetter, GlyphId glyph, float width, float height,
                           float shift, GlyphPicture *picture) {
  hb_font_t *font = font_list_get(&typesetter->fonts, (int)(glyph >> GLYPH_BITS));
  return rasteriser_draw(&typesetter->rasteriser, font, glyph & ((1U << GLYPH_BITS) - 1), width,
                         height, shift, picture);
}

const char *typesetter_boundary(Typesetter *typesetter, BoundaryKind kind, TextSpan text,
                                const char *at) {
  // Thai has no spaces, so ICU would look all of a paragraph up in its dictionary for each line.
  enum { LOOK_AHEAD = 128 };
  if (text.end - at > LOOK_AHEAD) text.end = at + LOOK_AHEAD;
  UErrorCode status = U_ZERO_ERROR;
  UBreakIterator **boundaries = &typesetter->boundaries[kind];
  if (!*boundaries)
    *boundaries =
        ubrk_open(kind == BOUNDARY_LINE ? UBRK_LINE : UBRK_CHARACTER, "", NULL, 0, &status);
  if (!*boundaries) return at;
  UText view = UTEXT_INITIALIZER;
  utext_openUTF8(&view, text.start, text.end - text.start, &status);
  ubrk_setUText(*boundaries, &view, &status);
  int32_t offset = (int32_t)(at - text.start);
  if (U_SUCCESS(status) && !ubrk_isBoundary(*boundaries, offset))
    offset = ubrk_preceding(*boundaries, offset);
  utext_close(&view);
  return offset > 0 ? text.start + offset : text.start;
}
