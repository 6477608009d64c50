// Reads an input file into events in the order of their times.
#include "input/input_file.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "base/suggest.h"
#include "base/text.h"
#include "input/input_words.h"

enum { VERSION = 2, LONGEST_LINE = 1000, LARGEST_NUMBER = 1000000, LARGEST_SIZE = 16384 };

// Stands for a press's symbol until the events are in order and it is known whether Shift is down.
static const Key TYPED_UNSAID = UINT32_MAX;

typedef struct Verb Verb;

typedef struct {
  InputFile *file;
  char *rest; // the words that are still to be read
  bool has_comment;
  int number;
  double time;
  const Verb *verb;
} Line;

struct Verb {
  const char *name, *operands;
  bool (*read)(Line *line, Error *error);
  bool down, up; // what it does to its key or button
};

// NULL at the end of the line.
static const char *next_word(Line *line) { return strtok_r(line->rest, " \t", &line->rest); }

static bool refuse(const Line *line, const char *problem, const char *word, Error *error) {
  return error_set(error, FAULT_SCENE, "%s '%s'; write TIME %s %s", problem, word, line->verb->name,
                   line->verb->operands);
}

static bool refuse_end(const Line *line, Error *error) {
  return refuse(line, "too few words after", line->verb->name, error);
}

static bool add(Line *line, Event event, Error *error) {
  TimedEvent timed = {line->time, line->file->events.count, event};
  return array_push(NULL, &line->file->events, timed) || budget_exceeded(NULL, error);
}

static bool read_number(Line *line, float *number, Error *error) {
  const char *word = next_word(line);
  if (!word) return refuse_end(line, error);
  char *end = NULL;
  *number = strtof(word, &end);
  if (*end || isnan(*number)) return refuse(line, "expected a number, not", word, error);
  return fabsf(*number) <= LARGEST_NUMBER ||
         error_set(error, FAULT_SCENE, "%s is too large; the limit is %d", word, LARGEST_NUMBER);
}

static bool read_place(Line *line, Event *event, Error *error) {
  return read_number(line, &event->x, error) && read_number(line, &event->y, error);
}

// The place of `word` among `names`, which end with NULL.
static bool parse_choice(const char *word, const char *const *names, const char *noun,
                         const char *advice, unsigned *choice, Error *error) {
  Suggestion suggestion = {.typed = word};
  for (*choice = 0; names[*choice]; ++*choice) {
    if (!strcasecmp(word, names[*choice])) return true;
    suggestion_offer(&suggestion, names[*choice]);
  }
  return error_set(error, FAULT_SCENE, "unknown %s '%s'%s", noun, word,
                   suggestion.best ? suggestion_hint(&suggestion) : advice);
}

// With no word, `button` stays as it is.
static bool parse_button(const char *word, Button *button, Error *error) {
  return !word ||
         parse_choice(word, BUTTON_NAMES, "button", "; use left, middle or right", button, error);
}

static bool parse_chord(const Line *line, const char *word, Chord *chord, Error *error) {
  *chord = (Chord){0};
  if (word && (!strcasecmp(word, WORD_NO_KEY) || chord_parse(word, chord, error))) return true;
  if (!word) refuse_end(line, error);
  bool cut_short = !word || !*word || strchr("+:", word[strlen(word) - 1]);
  if (!cut_short || !line->has_comment) return false;
  return error_set(error, FAULT_SCENE,
                   "the key is missing: '#' starts a comment, and the key that "
                   "types it is called 'hash'");
}

static const char *after_prefix(const char *word, const char *prefix) {
  return strncasecmp(word, prefix, strlen(prefix)) ? NULL : word + strlen(prefix);
}

// Reads any "physical:KEY" and "typed:KEY".
static bool read_key_details(Line *line, KeyPress *press, Error *error) {
  for (const char *word = next_word(line); word; word = next_word(line)) {
    const char *typed = after_prefix(word, WORD_TYPED);
    const char *name = typed ? typed : after_prefix(word, WORD_PHYSICAL);
    if (!name) return refuse(line, "unexpected", word, error);
    Chord chord;
    if (!parse_chord(line, name, &chord, error)) return false;
    if (chord.modifiers) return refuse(line, "expected a single key, not", word, error);
    *(typed ? &press->typed : &press->physical) = chord.key;
  }
  return true;
}

static bool read_key(Line *line, Error *error) {
  Chord chord;
  if (!parse_chord(line, next_word(line), &chord, error)) return false;
  KeyPress presses[KEY_SUPER - KEY_SHIFT + 2];
  int count = 0;
  for (Key key = KEY_SHIFT; key <= KEY_SUPER; key++)
    if (chord.modifiers & key_modifier(key)) presses[count++] = (KeyPress){key, key, KEY_NONE};
  presses[count] = (KeyPress){chord.key, chord.key, TYPED_UNSAID};
  bool ok = read_key_details(line, &presses[count++], error);
  for (int i = 0; ok && line->verb->down && i < count; i++)
    ok = add(line, (Event){.kind = EVENT_KEY_DOWN, .press = presses[i]}, error);
  for (int i = count - 1; ok && line->verb->up && i >= 0; i--)
    ok = add(line, (Event){.kind = EVENT_KEY_UP, .press = presses[i]}, error);
  return ok;
}

static bool read_move(Line *line, Error *error) {
  Event move = {.kind = EVENT_MOVE};
  return read_place(line, &move, error) && add(line, move, error);
}

static bool read_enter(Line *line, Error *error) {
  Event move = {.kind = EVENT_MOVE, .enters = true};
  return read_place(line, &move, error) && add(line, move, error);
}

// The rest of a click, or with a `move` of a drag.
static bool read_stroke(Line *line, const Event *move, Error *error) {
  Button button = BUTTON_LEFT;
  return parse_button(next_word(line), &button, error) &&
         add(line, (Event){.kind = EVENT_BUTTON_DOWN, .button = button}, error) &&
         (!move || add(line, *move, error)) &&
         add(line, (Event){.kind = EVENT_BUTTON_UP, .button = button}, error);
}

static bool read_click(Line *line, Error *error) {
  return read_move(line, error) && read_stroke(line, NULL, error);
}

static bool read_drag(Line *line, Error *error) {
  Event move = {.kind = EVENT_MOVE};
  return read_move(line, error) && read_place(line, &move, error) &&
         read_stroke(line, &move, error);
}

static bool read_button(Line *line, Error *error) {
  Event event = {.kind = line->verb->down ? EVENT_BUTTON_DOWN : EVENT_BUTTON_UP,
                 .cancelled = !line->verb->down && !line->verb->up};
  const char *word = next_word(line);
  if (!word) return refuse_end(line, error);
  return parse_button(word, &event.button, error) && add(line, event, error);
}

static bool read_wheel(Line *line, Error *error) {
  Event wheel = {.kind = EVENT_WHEEL};
  return read_number(line, &wheel.steps, error) && add(line, wheel, error);
}

static bool read_resize(Line *line, Error *error) {
  Event resize = {.kind = EVENT_RESIZE};
  if (!read_place(line, &resize, error)) return false;
  if (fminf(resize.x, resize.y) < 1 || fmaxf(resize.x, resize.y) > LARGEST_SIZE)
    return error_set(error, FAULT_SCENE, "each side must be from 1 to %d pixels", LARGEST_SIZE);
  return add(line, resize, error);
}

static bool read_axis(Line *line, Error *error) {
  Event event = {.kind = EVENT_AXIS};
  const char *word = next_word(line);
  if (!word) return refuse_end(line, error);
  if (!parse_choice(word, AXIS_NAMES, "axis",
                    "; use left_x, left_y, right_x, right_y, left_trigger or right_trigger",
                    &event.axis, error) ||
      !read_number(line, &event.value, error))
    return false;
  float least = event.axis < AXIS_LEFT_TRIGGER ? -1 : 0;
  if (event.value < least || event.value > 1)
    return error_set(error, FAULT_SCENE, "%s goes from %g to 1, and cannot be %g",
                     AXIS_NAMES[event.axis], least, event.value);
  return add(line, event, error);
}

static bool read_look(Line *line, Error *error) {
  Event look = {.kind = EVENT_LOOK};
  return read_number(line, &look.dx, error) && read_number(line, &look.dy, error) &&
         add(line, look, error);
}

static bool read_unlock(Line *line, Error *error) {
  return add(line, (Event){.kind = EVENT_UNLOCK}, error);
}

// Lines with the same verb and time add to one another.
static TimedValues *values_for(Line *line, ValuesUse use) {
  InputFile *file = line->file;
  size_t count = file->values.count;
  bool continues = count > 0 && file->values.items[count - 1].use == use &&
                   file->values.items[count - 1].time == line->time;
  TimedValues values = {use, line->time, .line = line->number};
  if (!continues && !array_push(NULL, &file->values, values)) return NULL;
  return &file->values.items[file->values.count - 1];
}

static bool read_values(Line *line, Error *error) {
  const char *word = next_word(line);
  if (!word) return refuse_end(line, error);
  size_t size = strlen(word) / 2;
  if (strspn(word, HEX_DIGITS) != 2 * size || word[2 * size])
    return error_set(error, FAULT_SCENE, "these values are damaged: they are not pairs of digits");
  char bytes[LONGEST_LINE / 2] = "";
  for (size_t i = 0; i < 2 * size; i++)
    bytes[i / 2] = (char)((unsigned char)bytes[i / 2] * 16 +
                          (isdigit((unsigned char)word[i]) ? word[i] - '0' : word[i] - 'a' + 10));
  bool is_stored = !strcmp(line->verb->name, WORD_STORED);
  TimedValues *values = values_for(line, is_stored ? VALUES_STORED : VALUES_RESTORED);
  return (values && bytes_append(NULL, &values->bytes, bytes, size)) ||
         budget_exceeded(NULL, error);
}

static const Verb VERBS[] = {
    {"tap", "KEY", read_key, .down = true, .up = true},
    {"press", "KEY", read_key, .down = true},
    {"release", "KEY", read_key, .up = true},
    {"move", "X Y", .read = read_move},
    {"enter", "X Y", .read = read_enter},
    {"click", "X Y [BUTTON]", .read = read_click},
    {"drag", "X0 Y0 X1 Y1 [BUTTON]", .read = read_drag},
    {"wheel", "STEPS", .read = read_wheel},
    {"mouse_down", "BUTTON", read_button, .down = true},
    {"mouse_up", "BUTTON", read_button, .up = true},
    {"mouse_cancel", "BUTTON", .read = read_button},
    {"resize", "WIDTH HEIGHT", .read = read_resize},
    {"axis", "NAME VALUE", .read = read_axis},
    {"look", "DX DY", .read = read_look},
    {"unlock", "alone", .read = read_unlock},
    {WORD_STORED, "DIGITS", .read = read_values},
    {WORD_RESTORED, "DIGITS", .read = read_values},
};

static const Verb *find_verb(const char *word, Error *error) {
  Suggestion suggestion = {.typed = word};
  for (size_t i = 0; i < COUNT_OF(VERBS); i++) {
    if (!strcasecmp(word, VERBS[i].name)) return &VERBS[i];
    suggestion_offer(&suggestion, VERBS[i].name);
  }
  error_set(error, FAULT_SCENE, "unknown event '%s'%s", word,
            suggestion.best ? suggestion_hint(&suggestion)
                            : "; use tap, press, release, move, click, drag, wheel, mouse_down, "
                              "mouse_up, look, axis or resize");
  return NULL;
}

static bool read_event(Line *line, Error *error) {
  const char *word = next_word(line);
  if (!word) return true;
  char *end = NULL;
  line->time = strtod(word, &end);
  if (*end || !isfinite(line->time) || line->time < 0)
    return error_set(error, FAULT_SCENE,
                     "a line starts with a time of 0 seconds or more, such as 1.5, not '%s'", word);
  word = next_word(line);
  if (!word) return error_set(error, FAULT_SCENE, "an event must follow the time: 1.5 tap space");
  line->verb = find_verb(word, error);
  if (!line->verb || !line->verb->read(line, error)) return false;
  word = next_word(line);
  return !word || refuse(line, "unexpected", word, error);
}

static bool read_line(InputFile *file, const char *text, size_t size, int number, Error *error) {
  const char *comment = memchr(text, '#', size);
  if (memchr(text, '\0', size))
    return error_set(error, FAULT_SCENE, "this is not text, or it is UTF-16: save it as UTF-8");
  if (comment) size = (size_t)(comment - text);
  if (size > LONGEST_LINE)
    return error_set(error, FAULT_SCENE, "the line is longer than %d bytes", LONGEST_LINE);
  char words[LONGEST_LINE + 1];
  text_copy(words, sizeof words, text, size);
  return read_event(
      &(Line){.file = file, .rest = words, .has_comment = comment != NULL, .number = number},
      error);
}

static bool check_version(const char *text, size_t size, Error *error) {
  char start[64];
  text_copy(start, sizeof start, text, size);
  const char *number = after_prefix(start, INPUT_FILE_SIGNATURE);
  if (!number || !isdigit((unsigned char)*number) || strtod(number, NULL) <= VERSION) return true;
  return error_set(error, FAULT_SCENE,
                   "this recording is in version %g of the format, and this mooncube reads up to "
                   "version %d; use a newer mooncube",
                   strtod(number, NULL), VERSION);
}

// Leaves in `number` the line that it stopped at.
static bool read_lines(InputFile *file, const char *text, size_t size, int *number, Error *error) {
  for (const char *end = text + size; text < end; ++*number) {
    const char *stop = text;
    while (stop < end && *stop != '\n' && *stop != '\r') stop++;
    if (!read_line(file, text, (size_t)(stop - text), *number, error)) return false;
    text = stop + (stop < end) + (end - stop >= 2 && !memcmp(stop, "\r\n", 2));
  }
  return true;
}

static int compare_events(const void *first, const void *second) {
  const TimedEvent *a = first, *b = second;
  if (a->time != b->time) return a->time < b->time ? -1 : 1;
  return (a->order > b->order) - (a->order < b->order);
}

static void settle_symbols(InputFile *file) {
  Input input = {0};
  for (size_t i = 0; i < file->events.count; i++) {
    Event *event = &file->events.items[i].event;
    bool shifted = input_modifiers(&input) & MOD_SHIFT;
    if (event->press.typed == TYPED_UNSAID)
      event->press.typed = shifted ? key_shifted_in_us(event->press.key) : KEY_NONE;
    Event completed = *event;
    input_apply(&input, &completed);
  }
}

bool input_file_parse(InputFile *file, const char *path, const char *text, size_t size,
                      Error *error) {
  if (size == 0) return true;
  if (text_is_wide(text, size)) {
    error_set(error, FAULT_SCENE, "the file is UTF-16 text; save it as UTF-8");
    error_locate(error, path, 1);
    return false;
  }
  size_t bom = text_bom_size(text, size);
  int line = 1;
  if (!check_version(text + bom, size - bom, error) ||
      !read_lines(file, text + bom, size - bom, &line, error)) {
    error_locate(error, path, line);
    error_quote(error, text, size);
    input_file_free(file);
    return false;
  }
  if (file->events.count)
    qsort(file->events.items, file->events.count, sizeof(TimedEvent), compare_events);
  settle_symbols(file);
  return true;
}

static bool is_due(double time, int64_t frame, double fps) {
  // Most frames' times have no exact decimal, so a stamp may be this share of a frame late.
  const double slack = 1e-4;
  return time * fps <= (double)frame + slack;
}

bool input_file_take(InputFile *file, int64_t frame, double fps, Event *event) {
  if (file->taken == file->events.count) return false;
  const TimedEvent *next = &file->events.items[file->taken];
  if (!is_due(next->time, frame, fps)) return false;
  *event = next->event;
  file->taken++;
  return true;
}

const Bytes *input_file_values(const InputFile *file, ValuesUse use, int64_t frame, double fps) {
  for (size_t i = 0; i < file->values.count; i++) {
    const TimedValues *values = &file->values.items[i];
    if (values->use == use && is_due(values->time, frame, fps) &&
        !is_due(values->time, frame - 1, fps))
      return &values->bytes;
  }
  return NULL;
}

void input_file_free(InputFile *file) {
  for (size_t i = 0; i < file->values.count; i++) array_free(&file->values.items[i].bytes);
  array_free(&file->values);
  array_free(&file->events);
  file->taken = 0;
}
