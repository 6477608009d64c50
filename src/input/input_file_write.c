// An event as a line of an input file, such that reading it gives exactly that event.
#include "input/input_file.h"

#include <float.h>
#include <stdlib.h>

#include "input/input_words.h"

static void append(InputLine *line, const char *start, const char *end) {
  size_t used = strlen(line->text);
  snprintf(line->text + used, sizeof line->text - used, "%s%s", start, end);
}

// Each of these two writes no more digits than it takes to read back the same number.
static void append_time(InputLine *line, double time) {
  char text[32];
  for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, time);
    if (strtod(text, NULL) == time) break;
  }
  append(line, "", text);
}

static void append_number(InputLine *line, const char *before, float number) {
  char text[32];
  for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, number);
    if (strtof(text, NULL) == number) break;
  }
  append(line, before, text);
}

static void append_key(InputLine *line, const char *before, Key key) {
  if (key == KEY_NONE)
    append(line, before, WORD_NO_KEY);
  else if (key == '#') // which would start a comment
    append(line, before, "hash");
  else
    append(line, before, chord_name((Chord){.key = key}).text);
}

static void append_press(InputLine *line, const char *verb, const Event *event) {
  KeyPress press = event->press;
  append_key(line, verb, press.key);
  if (press.physical != press.key) append_key(line, " " WORD_PHYSICAL, press.physical);
  bool implies_symbol = event->modifiers & MOD_SHIFT && key_shifted_in_us(press.key);
  if (event->kind == EVENT_KEY_DOWN && (press.typed || implies_symbol))
    append_key(line, " " WORD_TYPED, press.typed);
}

static void append_pair(InputLine *line, const char *verb, const Event *event) {
  append_number(line, verb, event->x);
  append_number(line, " ", event->y);
}

InputLine input_file_line(const Event *event, int64_t frame, double fps) {
  InputLine line = {""};
  append_time(&line, (double)frame / fps);
  switch (event->kind) {
  case EVENT_KEY_DOWN: append_press(&line, " press ", event); break;
  case EVENT_KEY_UP: append_press(&line, " release ", event); break;
  case EVENT_MOVE: append_pair(&line, event->enters ? " enter " : " move ", event); break;
  case EVENT_BUTTON_DOWN: append(&line, " mouse_down ", BUTTON_NAMES[event->button]); break;
  case EVENT_BUTTON_UP:
    append(&line, event->cancelled ? " mouse_cancel " : " mouse_up ", BUTTON_NAMES[event->button]);
    break;
  case EVENT_WHEEL: append_number(&line, " wheel ", event->steps); break;
  case EVENT_RESIZE: append_pair(&line, " resize ", event); break;
  case EVENT_AXIS:
    append(&line, " axis ", AXIS_NAMES[event->axis]);
    append_number(&line, " ", event->value);
    break;
  case EVENT_LOOK:
    append_number(&line, " look ", event->dx);
    append_number(&line, " ", event->dy);
    break;
  case EVENT_UNLOCK: append(&line, " unlock", ""); break;
  }
  append(&line, "", "\n");
  return line;
}

void input_file_write_values(FILE *stream, ValuesUse use, const Bytes *bytes, int64_t frame,
                             double fps) {
  enum { BYTES_A_LINE = 256 };
  InputLine start = {""};
  append_time(&start, (double)frame / fps);
  append(&start, " ", use == VALUES_STORED ? WORD_STORED : WORD_RESTORED);
  for (size_t at = 0; at < bytes->count;) {
    char digits[2 * BYTES_A_LINE + 1] = "";
    for (size_t i = 0; i < BYTES_A_LINE && at < bytes->count; i++, at++) {
      digits[2 * i] = HEX_DIGITS[(unsigned char)bytes->items[at] >> 4];
      digits[2 * i + 1] = HEX_DIGITS[bytes->items[at] & 15];
    }
    fprintf(stream, "%s %s\n", start.text, digits);
  }
}
