#include "hud/inspector/source_box.h"

#include <string.h>

#include "base/text.h"

static const Rgba RGBA_WELL = 0x00000048, RGBA_MARK = 0xFFB83D30;
static const float INSET = 6;
enum { HANGING_COLUMNS = 2 }; // by which the rest of a line is indented

typedef struct {
  size_t from, to;
  bool goes_on; // from the row before
} Row;

static float width_of(Painter *painter, const char *text, size_t from, size_t to) {
  char part[EXCERPT_SIZE];
  text_copy(part, sizeof part, text + from, to - from);
  return line_width(painter, STYLE_NUMBERS, part);
}

// It breaks after a comma if it can, or else after a space.
static Row row_from(const char *text, size_t from, int columns) {
  Row row = {from, from, from > 0 && text[from - 1] != '\n'};
  size_t after_comma = 0, after_space = 0;
  columns -= row.goes_on ? HANGING_COLUMNS : 0;
  for (int column = 0; text[row.to] && text[row.to] != '\n'; column++) {
    if (column >= columns && row.to > from && text[row.to] != ' ') {
      if (after_comma || after_space)
        row.to = after_comma > from + (size_t)columns / 2 ? after_comma : after_space;
      break;
    }
    do row.to++;
    while (text_continues(text[row.to]));
    if (text[row.to - 1] == ' ' || text[row.to - 1] == ',')
      after_space = row.to + (text[row.to] == ' ');
    if (text[row.to - 1] == ',') after_comma = after_space;
  }
  return row;
}

static void draw_row(Painter *painter, Rect rect, const Excerpt *excerpt, Row row) {
  for (size_t from = row.from, to = from; from < row.to; from = to) {
    while (to < row.to && excerpt->marked[to] == excerpt->marked[from]) to++;
    char part[EXCERPT_SIZE];
    text_copy(part, sizeof part, excerpt->text + from, to - from);
    float width = fminf(width_of(painter, excerpt->text, from, to), rect.width);
    if (excerpt->marked[from])
      paint_box(painter, (Rect){rect.x - 1, rect.y, width + 2, rect.height}, 3, RGBA_MARK);
    paint_text(painter, style_in(STYLE_NUMBERS, excerpt->marked[from] ? RGBA_SELECTION : RGBA_TEXT),
               rect, ALIGN_LEFT, part);
    rect_cut_left(&rect, width);
  }
}

void source_box_draw(Painter *painter, Rect box, const Excerpt *excerpt) {
  paint_box(painter, box, CONTROL_RADIUS, RGBA_WELL);
  Rect rest = rect_inset(box, INSET, (box.height - SOURCE_ROWS * STYLE_NUMBERS.line) / 2);
  float letter = line_width(painter, STYLE_NUMBERS, "0");
  Row rows[EXCERPT_SIZE];
  int count = 0, first_marked = -1, last_marked = 0;
  for (size_t at = 0; excerpt->text[at]; count++) {
    rows[count] = row_from(excerpt->text, at, (int)(rest.width / letter));
    if (memchr(excerpt->marked + at, true, rows[count].to - at)) {
      if (first_marked < 0) first_marked = count;
      last_marked = count;
    }
    at = rows[count].to + (excerpt->text[rows[count].to] == '\n');
  }
  int first = last_marked < SOURCE_ROWS ? 0 : last_marked + 1 - SOURCE_ROWS;
  if (first_marked >= 0 && first > first_marked) first = first_marked;
  if (first + SOURCE_ROWS < count)
    paint_text(painter, STYLE_SMALL, (Rect){box.x, rect_bottom(box) - 15, box.width - 3, 16},
               ALIGN_RIGHT, "…");
  for (int i = first; i < count && i < first + SOURCE_ROWS; i++) {
    Rect row = rect_cut_top(&rest, STYLE_NUMBERS.line);
    if (rows[i].goes_on) rect_cut_left(&row, HANGING_COLUMNS * letter);
    row.width += 2 * letter; // for a space at its end
    draw_row(painter, row, excerpt, rows[i]);
  }
}
