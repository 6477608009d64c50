// Small marks at the bottom left: the pause, a slow load, and messages that fade.
#include <string.h>

#include "base/text.h"
#include "hud/panels/panels.h"

static const double FADE_SECONDS = 0.4, SLOW_LOAD_SECONDS = 0.2;
static const float HEIGHT = 26, WIDEST = 640, CLEARANCE = 6;

void notices_post(Notices *notices, const char *text, double now, double seconds) {
  Notice *recent = notices->recent, notice = {.posted = now, .seconds = seconds};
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
  Obstacles *obstacles;
  Rect room;
} NoticeSpace;

// Paints an empty panel for `content`, and gives the place of that.
static bool place_panel(NoticeSpace *space, vec2s content, Rect *inside) {
  Rect panel;
  float inset = (HEIGHT - STYLE_BODY.line) / 2;
  vec2s size = VEC2(content.x + 2 * PADDING, content.y + 2 * inset);
  if (!obstacles_place(space->obstacles, space->room, CORNER_LEFT, size, &panel)) return false;
  paint_panel(space->painter, panel);
  *inside = rect_inset(panel, PADDING, inset);
  return true;
}

// Paints a mark with room for a sign before its text, and gives that room.
static bool draw_mark(NoticeSpace *space, const char *text, float sign_width, Rect *sign) {
  float width = ceilf(line_width(space->painter, STYLE_BODY, text)) + sign_width + 7;
  if (!place_panel(space, VEC2(width, STYLE_BODY.line), sign)) return false;
  paint_text(space->painter, STYLE_BODY, *sign, ALIGN_RIGHT, text);
  sign->width = sign_width;
  return true;
}

static void draw_paused(NoticeSpace *space) {
  Rect sign;
  if (!draw_mark(space, "Paused", 9, &sign)) return;
  sign = rect_inset(sign, 0, 4);
  paint_box(space->painter, rect_cut_left(&sign, 3), 0, RGBA_ACCENT);
  paint_box(space->painter, rect_cut_right(&sign, 3), 0, RGBA_ACCENT);
}

// Nobody knows how long a script will take, so the bar only shows that it is running.
static void draw_loading(NoticeSpace *space, double seconds) {
  char text[48];
  snprintf(text, sizeof text, "Loading, %.1f s", seconds);
  Rect sign;
  if (!draw_mark(space, text, 40, &sign)) return;
  Rect track = rect_inset(sign, 0, 7), thumb = track;
  thumb.width = 14;
  thumb.x += (track.width - thumb.width) * (float)(1 - cos(seconds * 4)) / 2;
  paint_box(space->painter, track, 2, RGBA_TRACK);
  paint_box(space->painter, thumb, 2, RGBA_ACCENT);
}

static void draw_notice(NoticeSpace *space, const char *text) {
  Painter *painter = space->painter;
  float width = fminf(space->room.width, WIDEST) - 2 * PADDING;
  int most = 1 + (int)floorf((space->room.height - HEIGHT) / STYLE_BODY.line);
  int lines = paragraph_lines(painter, STYLE_BODY, width, most, text);
  if (!strchr(text, '\n')) width = fminf(width, ceilf(line_width(painter, STYLE_BODY, text)));
  Rect inside;
  if (lines > 0 && place_panel(space, VEC2(width, (float)lines * STYLE_BODY.line), &inside))
    paint_paragraph(painter, STYLE_BODY, inside, text);
}

void notices_draw(const Notices *notices, Painter *painter, const HudFrame *frame,
                  Obstacles *obstacles, Rect room) {
  rect_cut_top(&room, rect_center(painter->window).y + CLEARANCE - room.y);
  NoticeSpace space = {painter, obstacles, room};
  if (frame->scene->settings.paused) draw_paused(&space);
  if (frame->mouse_is_wanted) draw_notice(&space, "Click to play");
  if (frame->loading > SLOW_LOAD_SECONDS) draw_loading(&space, frame->loading);
  for (size_t i = 0; i < COUNT_OF(notices->recent); i++) {
    const Notice *notice = &notices->recent[i];
    double left = notice->seconds - fabs(frame->now - notice->posted);
    painter->opacity = (float)fmin(left / FADE_SECONDS, 1);
    if (left > 0) draw_notice(&space, notice->text);
  }
  painter->opacity = 1;
}
