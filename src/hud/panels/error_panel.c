// What went wrong and where, along the bottom of the window. The pointer passes through it.
#include <string.h>

#include "base/path.h"
#include "hud/panels/panels.h"

static const float SIDE = 14, ABOVE = 7, BELOW = 5, STRIPE = 2, GAP = 6, EXCERPT_HEIGHT = 21;

// What fits, and so is shown.
typedef struct {
  char place[sizeof(Path) + 16];
  const char *hint;
  bool hint_below; // and not beside the place
  bool has_excerpt;
  int message_lines, trace_lines;
  float gap, height;
} ErrorLayout;

static const char *hint_for(const HudFrame *frame) {
  if (frame->script_stopped && frame->timeline.is_open)
    return "The script stopped here or before. Go back, or mend it and save.";
  if (frame->script_stopped) return "The script has stopped. Save to run it again.";
  if (frame->timeline.is_open) return "The timeline has the last good save.";
  if (frame->nothing_loaded) return "Save the file to try again.";
  return "The last good scene is still running.";
}

// Takes as many lines as fit from `room`, up to `wanted`.
static int take_lines(float *room, float line, int wanted) {
  int count = (int)glm_clamp(floorf(*room / line), 0, (float)wanted);
  *room -= (float)count * line;
  return count;
}

static int count_lines(const char *text) {
  int count = 0;
  for (TextSpan line = span_of_line(text); *text && line.start; line = span_after(line)) count++;
  return count;
}

static void name_place(const Error *error, ErrorLayout *layout) {
  if (error->line > 0)
    snprintf(layout->place, sizeof layout->place, "%s:%d", error->file, error->line);
  else
    snprintf(layout->place, sizeof layout->place, "%s", *error->file ? error->file : "error");
}

// Gives out the room in order of importance.
static void lay_out(Painter *painter, const HudFrame *frame, ErrorLayout *layout) {
  enum { MOST_LINES = 99 };
  const Error *error = frame->error;
  float width = frame->scene->width - 2 * SIDE, most = floorf(frame->scene->height / 3);
  name_place(error, layout);
  layout->hint = hint_for(frame);
  float heading = line_width(painter, STYLE_CODE, layout->place) + SIDE +
                  line_width(painter, STYLE_SMALL, layout->hint);
  int wanted = paragraph_lines(painter, STYLE_BODY, width, MOST_LINES, error->message);

  float room = most - ABOVE - BELOW - STYLE_CODE.line;
  layout->message_lines = take_lines(&room, STYLE_BODY.line, wanted > 0);
  layout->has_excerpt = take_lines(&room, EXCERPT_HEIGHT, *error->excerpt != '\0');
  layout->hint_below = take_lines(&room, STYLE_SMALL.size + 3, heading > width);
  if (heading > width && !layout->hint_below) layout->hint = "";
  layout->message_lines += take_lines(&room, STYLE_BODY.line, wanted - layout->message_lines);
  layout->trace_lines = take_lines(&room, STYLE_NUMBERS.line, count_lines(error->trace));
  int gaps = 3 + layout->has_excerpt + (layout->trace_lines > 0) + layout->hint_below;
  layout->gap = glm_clamp(floorf(room / (float)gaps), 0, GAP);
  layout->height = fminf(most - room + layout->gap * (float)gaps, most);
}

float error_panel_height(Painter *painter, const HudFrame *frame) {
  if (!frame->error) return 0;
  ErrorLayout layout;
  lay_out(painter, frame, &layout);
  return layout.height;
}

static void draw_excerpt(Painter *painter, const Error *error, Rect row) {
  char number[16];
  snprintf(number, sizeof number, "%d", error->line);
  paint_box(painter, row, CONTROL_RADIUS, RGBA_CONTROL);
  row = rect_inset(row, 8, 0);
  Rect gutter = rect_cut_left(&row, line_width(painter, STYLE_CODE, number) + 12);
  paint_text(painter, style_in(STYLE_CODE, RGBA_QUIET), gutter, ALIGN_LEFT, number);
  paint_text(painter, STYLE_CODE, row, ALIGN_LEFT, error->excerpt + strspn(error->excerpt, " \t"));
}

static void draw_trace(Painter *painter, const char *trace, int count, Rect *room) {
  Style style = style_in(STYLE_NUMBERS, RGBA_QUIET);
  for (TextSpan line = span_of_line(trace); count-- > 0; line = span_after(line))
    paint_text(painter, style, rect_cut_top(room, style.line), ALIGN_PATH, line.start);
}

static Rect next_row(Rect *room, const ErrorLayout *layout, float height) {
  rect_cut_top(room, layout->gap);
  return rect_cut_top(room, height);
}

void error_panel_draw(Painter *painter, const HudFrame *frame, Rect panel) {
  const Error *error = frame->error;
  if (!error) return;
  ErrorLayout layout;
  lay_out(painter, frame, &layout);
  painter_clip(painter, panel);
  paint_box(painter, panel, 0, RGBA_COVER);
  paint_box(painter, (Rect){0, panel.y, panel.width, STRIPE}, 0, RGBA_ERROR);

  Rect room = rect_inset(panel, SIDE, ABOVE), heading = next_row(&room, &layout, STYLE_CODE.line);
  paint_text(painter, style_in(STYLE_CODE, RGBA_ERROR), heading, ALIGN_PATH, layout.place);
  paint_paragraph(painter, STYLE_BODY,
                  next_row(&room, &layout, (float)layout.message_lines * STYLE_BODY.line),
                  error->message);
  if (layout.has_excerpt) draw_excerpt(painter, error, next_row(&room, &layout, EXCERPT_HEIGHT));
  if (layout.trace_lines) rect_cut_top(&room, layout.gap);
  draw_trace(painter, error->trace, layout.trace_lines, &room);
  if (layout.hint_below)
    paint_text(painter, STYLE_SMALL, next_row(&room, &layout, STYLE_SMALL.line), ALIGN_LEFT,
               layout.hint);
  else
    paint_text(painter, STYLE_SMALL, heading, ALIGN_RIGHT, layout.hint);
  painter_clip(painter, painter->window);
}
