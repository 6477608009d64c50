#include "hud/figures.h"

#include "hud/theme.h"

static const double COUNT_SECONDS = 0.5;
static const float WIDTH = 168, INSET = 7;

void figures_count(Figures *figures, const HudFrame *frame) {
  double elapsed = fabs(frame->now - figures->since);
  bool over = figures->frames > 0 && elapsed >= COUNT_SECONDS;
  if (over) {
    figures->rate = figures->frames / elapsed;
    figures->shown = frame->figures;
    figures->shown.frame_ms = figures->frame_ms / figures->frames;
    figures->shown.script_ms = figures->script_ms / figures->frames;
  }
  if (over || figures->frames == 0)
    *figures = (Figures){.since = frame->now, .shown = figures->shown, .rate = figures->rate};
  figures->frames++;
  figures->frame_ms += frame->figures.frame_ms;
  figures->script_ms += frame->figures.script_ms;
}

void figures_draw(const Figures *figures, Painter *painter, const HudFrame *frame, Rect *room) {
  const FrameFigures *shown = figures->rate > 0 ? &figures->shown : &frame->figures;
  const struct {
    const char *name, *unit;
    int decimals;
    double value;
  } rows[] = {
      {"frame rate", " fps", 0, figures->rate},
      {"frame", " ms", 2, shown->frame_ms},
      {"script", " ms", 2, shown->script_ms},
      {"draw calls", "", 0, (double)shown->draw_calls},
      {"nodes", "", 0, (double)frame->scene->node_count},
      {"drawn", "", 0, (double)shown->drawn_nodes},
  };
  const size_t count = COUNT_OF(rows);
  Rect column = rect_cut_right(room, WIDTH);
  Rect panel = rect_cut_bottom(&column, (float)count * STYLE_NUMBERS.line + 2 * INSET);
  rect_cut_right(room, MARGIN);
  paint_panel(painter, panel);
  panel = rect_inset(panel, PADDING, INSET);
  for (size_t i = 0; i < count; i++) {
    char text[48];
    snprintf(text, sizeof text, "%.*f%s", rows[i].decimals, rows[i].value, rows[i].unit);
    Rect row = rect_cut_top(&panel, STYLE_NUMBERS.line);
    paint_text(painter, STYLE_SMALL, row, ALIGN_LEFT, rows[i].name);
    paint_text(painter, STYLE_NUMBERS, row, ALIGN_RIGHT, text);
  }
}
