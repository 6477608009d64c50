// Turns flat shapes into the triangles of a draw list. Places are in logical pixels. Edges are
// feathered over one real pixel, since the picture may have no multisampling.
#pragma once

#include "base/draw_list.h"
#include "hud/draw/glyph_atlas.h"
#include "hud/draw/rect.h"
#include "math/color.h"

// 0xRRGGBBAA.
typedef uint32_t Rgba;

static inline Rgba rgba_opaque(vec3s color) {
  return color_packed((Color){color.x, color.y, color.z, 1});
}

typedef struct {
  DrawList list;
  Fonts *fonts;
  GlyphAtlas atlas;
  float scale; // real pixels to a logical one
  Rect window;
  float top, bottom; // nothing is painted outside these; see painter_clip
  float opacity;     // free to change, as is the next
  float depth;
  float largest_glyph; // in real pixels an em; larger text is magnified
} Painter;

enum { POLYGON_MOST_POINTS = 32 };

// False if memory runs out. Free it even then.
bool painter_init(Painter *painter, Error *error);
void painter_free(Painter *painter);

// Empties the list. Should memory run out later, some triangles are missing from it.
void painter_begin(Painter *painter, Rect window, float scale, float largest_glyph);
const DrawList *painter_end(Painter *painter);

// Keeps to the rows of pixels that `rect` covers. Pass the window to end it.
void painter_clip(Painter *painter, Rect rect);

// `real` is in real pixels, and `texel` in the atlas.
DrawVertex painter_vertex(const Painter *painter, vec2s real, vec2s texel, Rgba color);
void paint_triangle(Painter *painter, DrawVertex a, DrawVertex b, DrawVertex c);
void paint_quad(Painter *painter, DrawVertex a, DrawVertex b, DrawVertex c, DrawVertex d);

// The points of these two go clockwise around a convex shape.
void paint_polygon(Painter *painter, const vec2s *points, int count, Rgba color);
void paint_outline(Painter *painter, const vec2s *points, int count, float width, Rgba color);
void paint_line(Painter *painter, vec2s from, vec2s to, float width, Rgba color);
void paint_disc(Painter *painter, vec2s center, float radius, Rgba color);

// These snap to whole real pixels. `radius` rounds the corners.
void paint_box(Painter *painter, Rect rect, float radius, Rgba color);
void paint_border(Painter *painter, Rect rect, float radius, Rgba color); // a hairline, inside
