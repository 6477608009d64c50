#include "hud/notices.h"

#include <string.h>

#include "base/text.h"
#include "hud/theme.h"

static const double SHOWN_SECONDS = 1.8, FADE_SECONDS = 0.4, SLOW_LOAD_SECONDS = 0.2;
static const float HEIGHT = 26, SPACING = 5, WIDEST = 640, CLEARANCE = 6;

void notices_post(Notices *notices, const char *text, double now) {
  Notice *recent = notices->recent, notice = {.posted = now};
  text_copy(notice.text, sizeof notice.text, text, strlen(text));
  size_t replaced = 0;
  while (replaced + 1 < COUNT_OF(notices->recent) &&
         strcmp(recent[replaced].text, notice.text) != 0)
    replaced++;
  memmove(recent + 1, recent, replaced * sizeof *recent);
  recent[0] = notice;
}

// Paints a mark with room for a sign before its text, and gives that room.
static Rect draw_mark(Painter *painter, Rect *row, const char *text, float sign_width) {
  float width = line_width(painter, STYLE_BODY, text) + sign_width + 8 + 2 * PADDING;
  Rect mark = rect_cut_left(row, ceilf(width));
  rect_cut_left(row, SPACING);
  paint_panel(painter, mark);
  mark = rect_inset(mark, PADDING, 0);
  paint_text(painter, STYLE_BODY, mark, ALIGN_RIGHT, text);
  return rect_cut_left(&mark, sign_width);
}

static void draw_paused(Painter *painter, Rect *row) {
  Rect sign = rect_inset(draw_mark(painter, row, "Paused", 9), 0, 8);
  paint_box(painter, rect_cut_left(&sign, 3), 0, INK_ACCENT);
  paint_box(painter, rect_cut_right(&sign, 3), 0, INK_ACCENT);
}

// Nobody knows how long a script will take, so the bar only shows that it is alive.
static void draw_loading(Painter *painter, Rect *row, double seconds) {
  char text[48];
  snprintf(text, sizeof text, "Loading, %.1f s", seconds);
  Rect track = rect_inset(draw_mark(painter, row, text, 40), 0, 11), thumb = track;
  thumb.width = 14;
  thumb.x += (track.width - thumb.width) * (float)(1 - cos(seconds * 4)) / 2;
  paint_box(painter, track, 2, INK_TRACK);
  paint_box(painter, thumb, 2, INK_ACCENT);
}

static void draw_notice(Painter *painter, const char *text, Rect *room) {
  float inset = (HEIGHT - STYLE_BODY.line) / 2, width = fminf(room->width, WIDEST) - 2 * PADDING;
  int most = (int)((room->height - 2 * inset) / STYLE_BODY.line);
  int lines = paragraph_lines(painter, STYLE_BODY, width, most, text);
  if (lines == 0) return;
  if (!strchr(text, '\n')) width = fminf(width, ceilf(line_width(painter, STYLE_BODY, text)));
  Rect panel = rect_cut_bottom(room, (float)lines * STYLE_BODY.line + 2 * inset);
  rect_cut_bottom(room, SPACING);
  panel.width = width + 2 * PADDING;
  paint_panel(painter, panel);
  paint_paragraph(painter, STYLE_BODY, rect_inset(panel, PADDING, inset), text);
}

void notices_draw(const Notices *notices, Painter *painter, const HudFrame *frame, Rect room) {
  bool paused = frame->scene->settings.paused, loading = frame->loading > SLOW_LOAD_SECONDS;
  rect_cut_top(&room, rect_center(painter->window).y + CLEARANCE - room.y);
  if (paused || loading) {
    Rect row = rect_cut_bottom(&room, HEIGHT);
    if (paused) draw_paused(painter, &row);
    if (loading) draw_loading(painter, &row, frame->loading);
    rect_cut_bottom(&room, SPACING);
    if (room.height < HEIGHT) room = row;
  }
  for (size_t i = 0; i < COUNT_OF(notices->recent); i++) {
    const Notice *notice = &notices->recent[i];
    double left = SHOWN_SECONDS - fabs(frame->now - notice->posted);
    painter->opacity = (float)fmin(left / FADE_SECONDS, 1);
    if (left > 0) draw_notice(painter, notice->text, &room);
  }
  painter->opacity = 1;
}
