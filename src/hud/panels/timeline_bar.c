#include "hud/panels/timeline_bar.h"

#include "hud/draw/theme.h"

static const float RULER_HEIGHT = 18, LABEL_SPACING = 64;
static const Rgba RGBA_RANGE = 0x5C4A2AFF, RGBA_RANGE_DONE = 0x8F6A26FF;
static const Rgba MARK_COLORS[MARK_KINDS] = {0xD5DBE6FF, 0x7FDCA4FF, 0xC9A2FFFF, 0xC9A2FFFF,
                                             RGBA_ERROR};

TimeText time_text(double seconds, int decimals) {
  TimeText time;
  double unit = pow(10, decimals), rounded = round(seconds * unit) / unit;
  int minutes = (int)(rounded / 60), width = decimals ? decimals + 3 : 2;
  if (minutes < 60)
    snprintf(time.text, sizeof time.text, "%d:%0*.*f", minutes, width, decimals, fmod(rounded, 60));
  else
    snprintf(time.text, sizeof time.text, "%d:%02d:%0*.*f", minutes / 60, minutes % 60, width,
             decimals, fmod(rounded, 60));
  return time;
}

double timeline_bar_time(TimelineBar bar, float x) {
  return bar.from + bar.span * (x - bar.rect.x) / fmaxf(bar.rect.width, 1);
}

// Times off the bar are at its ends.
static float place_of(TimelineBar bar, double time) {
  double part = bar.span > 0 ? (time - bar.from) / bar.span : 1;
  return bar.rect.x + bar.rect.width * (float)fmin(fmax(part, 0), 1);
}

static bool is_on(TimelineBar bar, double time) {
  return time >= bar.from && time <= bar.from + bar.span * (1 + 1e-9);
}

static Rect between(TimelineBar bar, Rect row, double from, double to) {
  return (Rect){place_of(bar, from), row.y, place_of(bar, to) - place_of(bar, from), row.height};
}

static double ruler_step(TimelineBar bar) {
  static const double STEPS[] = {0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800};
  double least = bar.span * LABEL_SPACING / fmaxf(bar.rect.width, 1);
  for (size_t i = 0; i < COUNT_OF(STEPS); i++)
    if (STEPS[i] >= least) return STEPS[i];
  return 3600 * ceil(least / 3600);
}

static void draw_ruler(Painter *painter, TimelineBar bar, Rect row) {
  Style style = {TYPEFACE_SANS, 10, 14, RGBA_QUIET};
  double step = ruler_step(bar);
  for (long i = lround(ceil(bar.from / step));
       bar.span > 0 && (double)i * step <= bar.from + bar.span; i++) {
    float x = place_of(bar, (double)i * step);
    TimeText time = time_text((double)i * step, step < 1);
    float width = ceilf(line_width(painter, style, time.text));
    paint_box(painter, (Rect){x, row.y + 4, 1, row.height - 6}, 0, RGBA_HAIRLINE);
    if (x + 4 + width <= rect_right(row))
      paint_text(painter, style, (Rect){x + 4, row.y + 1, width, style.line}, ALIGN_LEFT,
                 time.text);
  }
}

void timeline_mark_draw(Painter *painter, MarkKind kind, vec2s center) {
  Rgba color = MARK_COLORS[kind];
  float x = center.x, y = center.y;
  if (kind == MARK_KEY) paint_box(painter, (Rect){x - 1, y - 5, 2, 10}, 0, color);
  if (kind == MARK_CLICK) paint_disc(painter, center, 3, color);
  if (kind == MARK_SAVE)
    paint_polygon(painter,
                  (vec2s[]){VEC2(x, y - 5.5F), VEC2(x + 5, y), VEC2(x, y + 5.5F), VEC2(x - 5, y)},
                  4, color);
  if (kind == MARK_RESTART) paint_border(painter, (Rect){x - 4, y - 4, 8, 8}, 4, color);
  if (kind == MARK_ERROR)
    paint_polygon(painter, (vec2s[]){VEC2(x, y - 6), VEC2(x + 6, y + 5), VEC2(x - 6, y + 5)}, 3,
                  color);
}

// Of marks that would touch, the first is enough. The rarer kinds lie on top.
static void draw_marks(Painter *painter, const Marks *marks, TimelineBar bar, Rect track) {
  for (MarkKind kind = 0; kind < MARK_KINDS; kind++) {
    float last = -INFINITY;
    for (size_t i = 0; i < marks->count; i++) {
      const Mark *mark = &marks->items[i];
      if (mark->kind != kind || !is_on(bar, mark->time)) continue;
      float x = roundf(place_of(bar, mark->time));
      if (fabsf(x - last) < 3) continue;
      timeline_mark_draw(painter, kind, VEC2(x, rect_center(track).y));
      last = x;
    }
  }
}

static void draw_range(Painter *painter, const TimelineState *state, TimelineBar bar, Rect track,
                       double reached) {
  Rect range = between(bar, track, state->range[0], state->range[1]);
  if (!state->has_range || range.width <= 0) return;
  paint_box(painter, range, 0, RGBA_RANGE);
  paint_box(
      painter,
      between(bar, track, state->range[0], fmin(fmax(reached, state->range[0]), state->range[1])),
      0, RGBA_RANGE_DONE);
  for (int side = 0; side < 2; side++)
    if (is_on(bar, state->range[side]))
      paint_box(painter,
                (Rect){place_of(bar, state->range[side]) - 1, track.y - 2, 2, track.height + 4}, 0,
                RGBA_SELECTION);
}

static void draw_playhead(Painter *painter, float x, Rect track) {
  float top = track.y - 8;
  paint_box(painter, (Rect){x - 2, track.y, 4, track.height}, 0, RGBA_COVER);
  paint_box(painter, (Rect){x - 1, top, 2, rect_bottom(track) + 3 - top}, 0, RGBA_ACCENT);
  paint_polygon(painter,
                (vec2s[]){VEC2(x - 5.5F, top - 3), VEC2(x + 5.5F, top - 3), VEC2(x + 5.5F, top + 3),
                          VEC2(x, top + 8.5F), VEC2(x - 5.5F, top + 3)},
                5, RGBA_ACCENT);
}

void timeline_bar_draw(Painter *painter, const TimelineState *state, TimelineBar bar,
                       vec2s pointer) {
  Rect track = bar.rect;
  draw_ruler(painter, bar, rect_cut_top(&track, RULER_HEIGHT));
  rect_cut_bottom(&track, 4);
  paint_box(painter, track, CONTROL_RADIUS, RGBA_CONTROL);
  double reached = state->is_seeking ? state->reached : state->playhead;
  Rect done = between(bar, track, state->start, reached);
  if (done.width >= 1)
    paint_box(painter, done, fminf(CONTROL_RADIUS, done.width / 2),
              (RGBA_ACCENT_FILL & ~0xFFU) | 0x70);
  draw_range(painter, state, bar, track, reached);
  if (rect_holds(bar.rect, pointer))
    paint_box(painter, (Rect){pointer.x, track.y, 1, track.height}, 0, RGBA_TRACK);
  if (is_on(bar, state->playhead))
    draw_playhead(painter, roundf(place_of(bar, state->playhead)), track);
  draw_marks(painter, state->marks, bar, track);
}
