// Text in any language: where its glyphs go, what they look like, and where it may be broken.
// The embedded DejaVu comes first. The system's fonts are looked at only for what that lacks.
#pragma once

#include <stdint.h>

#include "base/array.h"

// Those that are added have numbers from TYPEFACE_COUNT on.
typedef enum { TYPEFACE_SANS, TYPEFACE_MONO, TYPEFACE_COUNT } Typeface;

// A stretch of NUL-terminated UTF-8. A stray byte reads as U+FFFD.
typedef struct {
  const char *start, *end;
} TextSpan;

// Names a shape for as long as the typesetter lives. It may be a part of a letter, or several.
typedef uint32_t GlyphId;

typedef struct {
  GlyphId id;
  float x, y; // in ems, right and down from the left end of the baseline
} PlacedGlyph;

typedef struct {
  const PlacedGlyph *glyphs;
  size_t count;
  float width; // in ems
} ShapedLine;

// In pixels.
typedef struct {
  int left, top; // from the pen on the baseline
  int width, height;
  const uint8_t *coverage; // row by row
} GlyphPicture;

typedef enum {
  BOUNDARY_CHARACTER, // as a reader counts them: a letter keeps its accents
  BOUNDARY_LINE,      // where a line may end; spaces come before it
} BoundaryKind;

typedef struct Typesetter Typesetter;

// Reads no font until one is first needed.
Typesetter *typesetter_create(Error *error);
void typesetter_destroy(Typesetter *typesetter);

// A face from the bytes of a font's file, which it copies. What that lacks comes from
// TYPEFACE_SANS, which is also what a failure gives. A face's number is never given again.
Typeface typesetter_add_face(Typesetter *typesetter, const Bytes *file);
void typesetter_remove_face(Typesetter *typesetter, Typeface face);
// A browser may take a while over one, or refuse it.
bool typesetter_face_is_ready(Typesetter *typesetter, Typeface face);

// Whether a paragraph runs from the right, going by its first letter.
bool typesetter_is_right_to_left(TextSpan paragraph);

// Sets one line of a paragraph that runs the given way. A character that no font has is an empty
// box. The glyphs are valid until the next call. False if memory runs out.
bool typesetter_shape(Typesetter *typesetter, Typeface face, bool right_to_left, TextSpan text,
                      ShapedLine *line);

// An em is `width` by `height` pixels, and the pen is `shift` of a pixel to the right. The picture
// is valid until the next call, and empty for a space. False if memory runs out.
bool typesetter_draw_glyph(Typesetter *typesetter, GlyphId glyph, float width, float height,
                           float shift, GlyphPicture *picture);

// The last boundary in `text` that is not after `at`.
const char *typesetter_boundary(Typesetter *typesetter, BoundaryKind kind, TextSpan text,
                                const char *at);

// Whether a character was shaped that no font has. `advice` says what to install, once for each
// thing to install.
bool typesetter_take_advice(Typesetter *typesetter, Error *advice);
