// The frame's stats. They change twice a second, so that they can be read.
#include "hud/panels/panels.h"

static const double INTERVAL_SECONDS = 0.5;
static const float WIDTH = 168, INSET = 7, COLUMN_GAP = 14, NARROWEST_COLUMN = 120;
static const float NARROW_ROOM = 468; // any less has no place for the panel beside the inspector

enum { FIGURE_COUNT = 6, MOST_NOTE_LINES = 8 };

static void take_averages(Stats *stats, const HudFrame *frame) {
  FrameSums sums = stats->sums;
  stats->sums = (FrameSums){0};
  stats->since = frame->now;
  stats->at_rest = sums.seconds == 0;
  if (stats->at_rest) return;
  stats->rate = sums.frames / sums.seconds;
  stats->shown = frame->stats;
  stats->shown.frame_ms = sums.frame_ms / sums.frames;
  stats->shown.script_ms = sums.script_ms / sums.frames;
}

void stats_count(Stats *stats, const HudFrame *frame) {
  FrameSums *sums = &stats->sums;
  if (!stats->started) {
    *stats = (Stats){.started = true, .since = frame->now};
  } else if (!frame->scene_was_still) {
    sums->frames++;
    sums->seconds += fabs(frame->now - stats->latest);
    sums->frame_ms += frame->stats.frame_ms;
    sums->script_ms += frame->stats.script_ms;
  }
  stats->latest = frame->now;
  if (fabs(frame->now - stats->since) >= INTERVAL_SECONDS) take_averages(stats, frame);
}

static int rows_within(float width) {
  return FIGURE_COUNT / (int)glm_clamp(width / NARROWEST_COLUMN, 1, 3);
}

// What `animate` does, in words: empty if the scene has no use for it.
typedef struct {
  char text[sizeof((Animations *)0)->reason + 96];
} Note;

static Note note_of(const HudFrame *frame) {
  const Animations *all = &frame->ui->animations;
  Note note = {""};
  if (all->reason[0])
    snprintf(note.text, sizeof note.text, "animate: %zu compiled\n%zu in a loop:\n%s",
             all->compiled, all->looped, all->reason);
  else if (all->compiled)
    snprintf(note.text, sizeof note.text, "animate: %zu compiled", all->compiled);
  return note;
}

static float note_height(Painter *painter, const Note *note, float panel_width) {
  if (!note->text[0]) return 0;
  return STYLE_SMALL.line * (float)paragraph_lines(painter, STYLE_SMALL, panel_width - 2 * PADDING,
                                                   MOST_NOTE_LINES, note->text);
}

vec2s stats_size(Painter *painter, const HudFrame *frame, Rect room) {
  float width = room.width < NARROW_ROOM ? room.width : WIDTH;
  Note note = note_of(frame);
  return VEC2(width, (float)rows_within(width) * STYLE_NUMBERS.line + 2 * INSET +
                         note_height(painter, &note, width));
}

static Rect cell_of(Rect panel, int figure) {
  int rows = rows_within(panel.width), columns = FIGURE_COUNT / rows, column = figure / rows;
  Rect inside = rect_inset(panel, PADDING, INSET);
  float pitch = (inside.width + COLUMN_GAP) / (float)columns;
  return (Rect){inside.x + (float)column * pitch,
                inside.y + (float)(figure % rows) * STYLE_NUMBERS.line, pitch - COLUMN_GAP,
                STYLE_NUMBERS.line};
}

void stats_draw(const Stats *stats, Painter *painter, const HudFrame *frame, Rect panel) {
  bool averaged = stats->rate > 0 && !stats->at_rest;
  const FrameStats *shown = averaged ? &stats->shown : &frame->stats;
  const struct {
    const char *name, *unit;
    int decimals;
    double value;
    const char *at_rest; // in place of the value, or NULL
  } rows[FIGURE_COUNT] = {
      {"frame rate", " fps", 0, stats->rate, "at rest"},
      {"frame", " ms", 2, shown->frame_ms, "–"},
      {"script", " ms", 2, shown->script_ms, "–"},
      {"draw calls", "", 0, (double)shown->draw_calls, NULL},
      {"nodes", "", 0, (double)frame->scene->node_count, NULL},
      {"drawn", "", 0, (double)shown->drawn_nodes, NULL},
  };
  paint_panel(painter, panel);
  for (int i = 0; i < FIGURE_COUNT; i++) {
    char text[48];
    snprintf(text, sizeof text, "%.*f%s", rows[i].decimals, rows[i].value, rows[i].unit);
    paint_text(painter, STYLE_SMALL, cell_of(panel, i), ALIGN_LEFT, rows[i].name);
    paint_text(painter, STYLE_NUMBERS, cell_of(panel, i), ALIGN_RIGHT,
               stats->at_rest && rows[i].at_rest ? rows[i].at_rest : text);
  }
  Note note = note_of(frame);
  Rect inside = rect_inset(panel, PADDING, INSET);
  if (note.text[0])
    paint_paragraph(painter, STYLE_SMALL,
                    rect_cut_bottom(&inside, note_height(painter, &note, panel.width)), note.text);
}
