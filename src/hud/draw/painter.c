#include "hud/draw/painter.h"

static const Rgba CLEAR_MASK = 0xFFFFFF00;

// A convex shape in real pixels. A point plus its mitre lies one pixel outside both of its sides.
typedef struct {
  vec2s points[POLYGON_MOST_POINTS], mitres[POLYGON_MOST_POINTS];
  int count;
} Polygon;

// The shape, grown by so many real pixels.
typedef struct {
  float offset;
  Rgba color;
} Contour;

bool painter_init(Painter *painter, Error *error) {
  *painter = (Painter){.fonts = fonts_create(error)};
  return painter->fonts && (glyph_atlas_init(&painter->atlas) || budget_exceeded(NULL, error));
}

void painter_free(Painter *painter) {
  array_free(&painter->list.vertices);
  array_free(&painter->list.pictures);
  glyph_atlas_free(&painter->atlas);
  fonts_destroy(painter->fonts);
}

void painter_begin(Painter *painter, Rect window, float scale, float largest_glyph) {
  fonts_trim(painter->fonts, painter->atlas.packing);
  glyph_atlas_begin(&painter->atlas);
  painter->list.vertices.count = painter->list.pictures.count = 0;
  painter->window = window;
  painter->scale = scale;
  painter->largest_glyph = largest_glyph;
  painter->opacity = 1;
  painter->depth = 0;
  painter_clip(painter, window);
}

const DrawList *painter_end(Painter *painter) {
  DrawList *list = &painter->list;
  if (list->atlas_height != painter->atlas.height) painter->atlas.version++;
  list->atlas = painter->atlas.texels.items;
  list->atlas_width = ATLAS_WIDTH;
  list->atlas_height = painter->atlas.height;
  list->atlas_version = painter->atlas.version;
  return list;
}

void painter_clip(Painter *painter, Rect rect) {
  painter->top = roundf(rect.y * painter->scale);
  painter->bottom = roundf(rect_bottom(rect) * painter->scale);
}

DrawVertex painter_vertex(const Painter *painter, vec2s real, vec2s texel, Rgba color) {
  uint8_t alpha = (uint8_t)((float)(color & 0xFF) * painter->opacity);
  return (DrawVertex){real.x,         real.y,
                      painter->depth, texel.x,
                      texel.y,        {color >> 24, color >> 16 & 0xFF, color >> 8 & 0xFF, alpha}};
}

static DrawVertex vertex_at_row(DrawVertex from, DrawVertex to, float y) {
  float part = (y - from.y) / (to.y - from.y);
  from.x = glm_lerp(from.x, to.x, part);
  from.y = y;
  from.u = glm_lerp(from.u, to.u, part);
  from.v = glm_lerp(from.v, to.v, part);
  from.rgba[3] = (uint8_t)lrintf(glm_lerp(from.rgba[3], to.rgba[3], part));
  return from;
}

// Keeps the part of a convex polygon below row `y`, or above it if `side` is -1.
static int cut(const DrawVertex *in, int count, float y, float side, DrawVertex *out) {
  int kept = 0;
  for (int i = 0; i < count; i++) {
    DrawVertex from = in[i], to = in[(i + 1) % count];
    bool inside = (from.y - y) * side >= 0;
    if (inside) out[kept++] = from;
    if (inside != ((to.y - y) * side >= 0)) out[kept++] = vertex_at_row(from, to, y);
  }
  return kept;
}

void paint_triangle(Painter *painter, DrawVertex a, DrawVertex b, DrawVertex c) {
  DrawVertex corners[8] = {a, b, c};
  int count = 3;
  if (glm_min(a.y, glm_min(b.y, c.y)) < painter->top ||
      glm_max(a.y, glm_max(b.y, c.y)) > painter->bottom) {
    DrawVertex below[6];
    count = cut(below, cut(corners, 3, painter->top, 1, below), painter->bottom, -1, corners);
  }
  DrawList *list = &painter->list;
  for (int i = 2; i < count && array_reserve(NULL, &list->vertices, list->vertices.count + 3);
       i++) {
    list->vertices.items[list->vertices.count++] = corners[0];
    list->vertices.items[list->vertices.count++] = corners[i - 1];
    list->vertices.items[list->vertices.count++] = corners[i];
  }
}

void paint_quad(Painter *painter, DrawVertex a, DrawVertex b, DrawVertex c, DrawVertex d) {
  paint_triangle(painter, a, b, c);
  paint_triangle(painter, a, c, d);
}

static vec2s outward(vec2s from, vec2s to) {
  return glms_vec2_normalize(VEC2(to.y - from.y, from.x - to.x));
}

static Polygon polygon_of(const vec2s *points, int count, float scale) {
  Polygon polygon = {.count = count};
  vec2s before = outward(points[count - 1], points[0]);
  for (int i = 0; i < count; i++) {
    vec2s after = outward(points[i], points[(i + 1) % count]);
    // The limit keeps a sharp corner from growing a spike.
    float spread = glm_max(1 + glms_vec2_dot(before, after), 0.5F);
    polygon.points[i] = glms_vec2_scale(points[i], scale);
    polygon.mitres[i] = glms_vec2_divs(glms_vec2_add(before, after), spread);
    before = after;
  }
  return polygon;
}

static void contour_vertices(const Painter *painter, const Polygon *polygon, Contour contour,
                             DrawVertex *out) {
  DrawVertex vertex =
      painter_vertex(painter, VEC2(0, 0), VEC2(ATLAS_SOLID, ATLAS_SOLID), contour.color);
  for (int i = 0; i < polygon->count; i++) {
    out[i] = vertex;
    out[i].x = polygon->points[i].x + polygon->mitres[i].x * contour.offset;
    out[i].y = polygon->points[i].y + polygon->mitres[i].y * contour.offset;
  }
}

static void paint_band(Painter *painter, const Polygon *polygon, Contour from, Contour to) {
  DrawVertex inner[POLYGON_MOST_POINTS], outer[POLYGON_MOST_POINTS];
  contour_vertices(painter, polygon, from, inner);
  contour_vertices(painter, polygon, to, outer);
  for (int i = 0, last = polygon->count - 1; i < polygon->count; last = i++)
    paint_quad(painter, inner[last], outer[last], outer[i], inner[i]);
}

static void fill(Painter *painter, const Polygon *polygon, Rgba color) {
  Contour core = {-0.5F, color};
  DrawVertex corners[POLYGON_MOST_POINTS];
  contour_vertices(painter, polygon, core, corners);
  for (int i = 2; i < polygon->count; i++)
    paint_triangle(painter, corners[0], corners[i - 1], corners[i]);
  paint_band(painter, polygon, core, (Contour){0.5F, color & CLEAR_MASK});
}

// Covers the real pixels between two offsets, which are at least 1 apart.
static void stroke(Painter *painter, const Polygon *polygon, float from, float to, Rgba color) {
  Contour inner = {from + 0.5F, color}, outer = {to - 0.5F, color};
  paint_band(painter, polygon, (Contour){from - 0.5F, color & CLEAR_MASK}, inner);
  if (outer.offset > inner.offset) paint_band(painter, polygon, inner, outer);
  paint_band(painter, polygon, outer, (Contour){to + 0.5F, color & CLEAR_MASK});
}

void paint_polygon(Painter *painter, const vec2s *points, int count, Rgba color) {
  Polygon polygon = polygon_of(points, count, painter->scale);
  fill(painter, &polygon, color);
}

void paint_outline(Painter *painter, const vec2s *points, int count, float width, Rgba color) {
  Polygon polygon = polygon_of(points, count, painter->scale);
  float half = fmaxf(width * painter->scale, 1) / 2;
  stroke(painter, &polygon, -half, half, color);
}

void paint_line(Painter *painter, vec2s from, vec2s to, float width, Rgba color) {
  vec2s side = glms_vec2_scale(outward(from, to), fmaxf(width, 1 / painter->scale) / 2);
  from = glms_vec2_add(from, VEC2(side.y, -side.x));
  to = glms_vec2_sub(to, VEC2(side.y, -side.x));
  const vec2s corners[] = {glms_vec2_add(from, side), glms_vec2_add(to, side),
                           glms_vec2_sub(to, side), glms_vec2_sub(from, side)};
  paint_polygon(painter, corners, COUNT_OF(corners), color);
}

void paint_disc(Painter *painter, vec2s center, float radius, Rgba color) {
  enum { SIDES = 24 };
  vec2s points[SIDES];
  for (int i = 0; i < SIDES; i++) {
    float angle = 2 * GLM_PIf * (float)i / SIDES;
    points[i] = VEC2(center.x + radius * cosf(angle), center.y + radius * sinf(angle));
  }
  paint_polygon(painter, points, SIDES, color);
}

static Polygon rounded_polygon(Rect rect, float radius, float scale) {
  static const float SINES[] = {0, 0.3827F, 0.7071F, 0.9239F, 1};
  enum { LAST = COUNT_OF(SINES) - 1 };
  float left = roundf(rect.x * scale), right = roundf(rect_right(rect) * scale);
  float top = roundf(rect.y * scale), bottom = roundf(rect_bottom(rect) * scale);
  if (radius == 0) {
    const vec2s corners[] = {{{left, top}}, {{right, top}}, {{right, bottom}}, {{left, bottom}}};
    return polygon_of(corners, COUNT_OF(corners), 1);
  }
  radius = fminf(radius * scale, fminf(right - left, bottom - top) / 2);
  Polygon polygon = {0};
  for (int corner = 0; corner < 4; corner++) {
    vec2s center = VEC2(corner == 1 || corner == 2 ? right - radius : left + radius,
                        corner >= 2 ? bottom - radius : top + radius);
    for (int i = 0; i <= LAST; i++) {
      vec2s normal = VEC2(-SINES[LAST - i], -SINES[i]);
      for (int turn = 0; turn < corner; turn++) normal = VEC2(-normal.y, normal.x);
      polygon.mitres[polygon.count] = normal;
      polygon.points[polygon.count++] = glms_vec2_add(center, glms_vec2_scale(normal, radius));
    }
  }
  return polygon;
}

void paint_box(Painter *painter, Rect rect, float radius, Rgba color) {
  if (rect.width <= 0 || rect.height <= 0) return;
  Polygon polygon = rounded_polygon(rect, radius, painter->scale);
  fill(painter, &polygon, color);
}

void paint_border(Painter *painter, Rect rect, float radius, Rgba color) {
  if (rect.width <= 0 || rect.height <= 0) return;
  Polygon polygon = rounded_polygon(rect, radius, painter->scale);
  stroke(painter, &polygon, -fmaxf(floorf(painter->scale), 1), 0, color);
}
