// Keeps what the typesetter has made, since a frame mostly shows the text of the one before.
#pragma once

#include "platform/typesetter.h"

// In ems, the same for both typefaces.
static const float FONT_ASCENT = 0.928F, FONT_LINE = 1.164F, FONT_CAPITAL = 0.729F;

// Clear texels around a glyph's picture, so that filtering never reaches a neighbour.
enum { GLYPH_BORDER = 2 };
// The steps in which a glyph can stand between two pixels.
enum { GLYPH_PHASES = 4 };

typedef struct {
  GlyphId id;
  float width, height; // of an em in real pixels, to the nearest quarter
  int phase;
} GlyphKey;

typedef struct {
  int left, top;        // of the picture, from the pen on the baseline
  int width, height;    // 0 if there is nothing to see
  int atlas_x, atlas_y; // these and the next are for the atlas to keep
  uint64_t packed_in;
  uint8_t coverage[];
} Glyph;

typedef struct Fonts Fonts;

Fonts *fonts_create(Error *error);
void fonts_destroy(Fonts *fonts);

Typesetter *fonts_typesetter(Fonts *fonts);

// The face in a font's file, known by its hash. The built-in one stands in while that is not to be
// had.
Typeface font_face_of(Fonts *fonts, uint64_t hash, const Bytes *file);
// Lets go of those that nothing has asked for since the last call.
void fonts_drop_unused_faces(Fonts *fonts);

// Valid until the next call. Empty if memory runs out.
ShapedLine font_line(Fonts *fonts, Typeface face, bool right_to_left, TextSpan text);

// Valid until the next fonts_trim. NULL if memory runs out.
Glyph *font_glyph(Fonts *fonts, GlyphKey key);

// If the glyphs take much memory, drops those that were last packed before `packing`.
void fonts_trim(Fonts *fonts, uint64_t packing);
