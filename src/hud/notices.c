#include "hud/notices.h"

#include <string.h>

#include "base/text.h"
#include "hud/theme.h"

static const double SHOWN_SECONDS = 1.8, FADE_SECONDS = 0.4, SLOW_LOAD_SECONDS = 0.2;
static const float HEIGHT = 26, WIDEST = 640, CLEARANCE = 6;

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

typedef struct {
  Painter *painter;
  Crowd *crowd;
  Rect room;
} Board;

// Paints an empty panel for `content`, and gives the place of that.
static bool pin(Board *board, vec2s content, Rect *inside) {
  Rect panel;
  float inset = (HEIGHT - STYLE_BODY.line) / 2;
  vec2s size = VEC2(content.x + 2 * PADDING, content.y + 2 * inset);
  if (!crowd_take(board->crowd, board->room, CORNER_LEFT, size, &panel)) return false;
  paint_panel(board->painter, panel);
  *inside = rect_inset(panel, PADDING, inset);
  return true;
}

// Paints a mark with room for a sign before its text, and gives that room.
static bool draw_mark(Board *board, const char *text, float sign_width, Rect *sign) {
  float width = ceilf(line_width(board->painter, STYLE_BODY, text)) + sign_width + 7;
  if (!pin(board, VEC2(width, STYLE_BODY.line), sign)) return false;
  paint_text(board->painter, STYLE_BODY, *sign, ALIGN_RIGHT, text);
  sign->width = sign_width;
  return true;
}

static void draw_paused(Board *board) {
  Rect sign;
  if (!draw_mark(board, "Paused", 9, &sign)) return;
  sign = rect_inset(sign, 0, 4);
  paint_box(board->painter, rect_cut_left(&sign, 3), 0, INK_ACCENT);
  paint_box(board->painter, rect_cut_right(&sign, 3), 0, INK_ACCENT);
}

// Nobody knows how long a script will take, so the bar only shows that it is alive.
static void draw_loading(Board *board, double seconds) {
  char text[48];
  snprintf(text, sizeof text, "Loading, %.1f s", seconds);
  Rect sign;
  if (!draw_mark(board, text, 40, &sign)) return;
  Rect track = rect_inset(sign, 0, 7), thumb = track;
  thumb.width = 14;
  thumb.x += (track.width - thumb.width) * (float)(1 - cos(seconds * 4)) / 2;
  paint_box(board->painter, track, 2, INK_TRACK);
  paint_box(board->painter, thumb, 2, INK_ACCENT);
}

static void draw_notice(Board *board, const char *text) {
  Painter *painter = board->painter;
  float width = fminf(board->room.width, WIDEST) - 2 * PADDING;
  int most = 1 + (int)floorf((board->room.height - HEIGHT) / STYLE_BODY.line);
  int lines = paragraph_lines(painter, STYLE_BODY, width, most, text);
  if (!strchr(text, '\n')) width = fminf(width, ceilf(line_width(painter, STYLE_BODY, text)));
  Rect inside;
  if (lines > 0 && pin(board, VEC2(width, (float)lines * STYLE_BODY.line), &inside))
    paint_paragraph(painter, STYLE_BODY, inside, text);
}

void notices_draw(const Notices *notices, Painter *painter, const HudFrame *frame, Crowd *crowd,
                  Rect room) {
  rect_cut_top(&room, rect_center(painter->window).y + CLEARANCE - room.y);
  Board board = {painter, crowd, room};
  if (frame->scene->settings.paused) draw_paused(&board);
  if (frame->loading > SLOW_LOAD_SECONDS) draw_loading(&board, frame->loading);
  for (size_t i = 0; i < COUNT_OF(notices->recent); i++) {
    const Notice *notice = &notices->recent[i];
    double left = SHOWN_SECONDS - fabs(frame->now - notice->posted);
    painter->opacity = (float)fmin(left / FADE_SECONDS, 1);
    if (left > 0) draw_notice(&board, notice->text);
  }
  painter->opacity = 1;
}
