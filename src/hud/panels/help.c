// The list of what the keys and the mouse do now.
#include <ctype.h>

#include "hud/panels/panels.h"
#include "hud/panels/timeline.h"

static const float WIDTH = 520, SIDE = 14, GAP = 10;
static const float ROOMY_WIDTH = 480; // a narrower panel is set smaller and tighter

typedef struct {
  const char *keys, *help;
} HelpEntry;

typedef struct {
  const char *title;
  HelpEntry entries[7]; // ends with an empty one
} ControlsHelp;

static const ControlsHelp MODES[CONTROLS_NONE] = {
    [CONTROLS_ORBIT] = {"CAMERA: ORBIT",
                        {{"Drag", "turn"},
                         {"Wheel", "move in and out"},
                         {"Right drag", "move in and out"},
                         {"Middle drag", "pan"},
                         {"Shift+drag", "pan"}}},
    [CONTROLS_TRACKBALL] = {"CAMERA: TRACKBALL",
                            {{"Drag", "tumble freely"},
                             {"Wheel", "move in and out"},
                             {"Right drag", "move in and out"},
                             {"Middle drag", "pan"},
                             {"Shift+drag", "pan"}}},
    [CONTROLS_FLY] = {"CAMERA: FLY",
                      {{"W A S D", "move"},
                       {"Q E", "down, up"},
                       {"Shift", "faster"},
                       {"Drag", "look around"},
                       {"Wheel", "zoom"},
                       {"Middle drag", "pan"}}},
};

// The same steps measure the panel and paint it.
typedef struct {
  Painter *painter;
  bool painting;
  Style style;
  Rect rest;
  float section_gap;
} HelpWriter;

static void put_title(HelpWriter *writer, const char *title) {
  rect_cut_top(&writer->rest, writer->section_gap);
  Rect row = rect_cut_top(&writer->rest, writer->style.line);
  if (!writer->painting) return;
  paint_text(writer->painter, STYLE_SMALL, row, ALIGN_LEFT, title);
  rect_cut_left(&row, line_width(writer->painter, STYLE_SMALL, title) + GAP);
  paint_box(writer->painter, (Rect){row.x, rect_center(row).y, row.width, 1}, 0, RGBA_HAIRLINE);
}

static void put_entry(HelpWriter *writer, Rect *column, float keys_width, HelpEntry entry) {
  enum { MOST_LINES = 6 };
  int lines = paragraph_lines(writer->painter, writer->style, column->width - keys_width - GAP,
                              MOST_LINES, entry.help);
  Rect row = rect_cut_top(column, writer->style.line * fmaxf((float)lines, 1));
  if (!writer->painting) return;
  paint_text(writer->painter, style_in(writer->style, RGBA_ACCENT),
             (Rect){row.x, row.y, keys_width, writer->style.line}, ALIGN_LEFT, entry.keys);
  rect_cut_left(&row, keys_width + GAP);
  // So that help which runs from the right stays beside its key.
  if (lines == 1)
    row.width = fminf(row.width, line_width(writer->painter, writer->style, entry.help));
  paint_paragraph(writer->painter, writer->style, row, entry.help);
}

static float widen(const HelpWriter *writer, float width, const char *keys) {
  return fmaxf(width, ceilf(line_width(writer->painter, writer->style, keys)));
}

static void put_two_columns(HelpWriter *writer, const HelpEntry *entries, size_t count) {
  const size_t starts[] = {0, (count + 1) / 2, count};
  float bottom = writer->rest.y, half = floorf(writer->rest.width / 2);
  for (size_t side = 0; side < 2; side++) {
    Rect column = {writer->rest.x + (side ? half + GAP / 2 : 0), writer->rest.y, half - GAP / 2, 0};
    float keys_width = 0;
    for (size_t i = starts[side]; i < starts[side + 1]; i++)
      keys_width = widen(writer, keys_width, entries[i].keys);
    for (size_t i = starts[side]; i < starts[side + 1]; i++)
      put_entry(writer, &column, keys_width, entries[i]);
    bottom = fmaxf(bottom, column.y);
  }
  writer->rest.y = bottom;
}

// As on a key cap: "Shift+X".
static ChordName caption_of(Chord chord) {
  chord.physical = false;
  ChordName name = chord_name(chord);
  for (char *letter = name.text; *letter; letter++)
    if (letter == name.text || letter[-1] == '+' || letter[-1] == ':')
      *letter = (char)toupper((unsigned char)*letter);
  return name;
}

static bool same_chord(Chord a, Chord b) {
  return a.key == b.key && a.modifiers == b.modifiers && a.physical == b.physical;
}

// A binding with no help says nothing that another of the same key does not.
static bool is_redundant(const Ui *ui, const KeyBinding *binding) {
  for (size_t i = 0; !binding->help && i < ui->bindings.count; i++) {
    const KeyBinding *other = &ui->bindings.items[i];
    if (same_chord(other->chord, binding->chord) && (other->help || other < binding)) return true;
  }
  return false;
}

static void put_bindings(HelpWriter *writer, const Ui *ui) {
  if (ui->bindings.count == 0) return;
  put_title(writer, "THIS SCENE");
  float keys_width = 2 * GAP;
  for (size_t i = 0; i < ui->bindings.count; i++)
    keys_width = widen(writer, keys_width, caption_of(ui->bindings.items[i].chord).text);
  for (size_t i = 0; i < ui->bindings.count; i++) {
    const KeyBinding *binding = &ui->bindings.items[i];
    if (is_redundant(ui, binding)) continue;
    ChordName caption = caption_of(binding->chord);
    put_entry(writer, &writer->rest, fminf(keys_width, writer->rest.width / 2),
              (HelpEntry){caption.text, binding->help ? binding->help : "–"});
  }
}

static void put_camera(HelpWriter *writer, ControlsKind controls) {
  if (controls == CONTROLS_NONE) return;
  const ControlsHelp *mode = &MODES[controls];
  size_t count = 0;
  while (mode->entries[count].keys) count++;
  put_title(writer, mode->title);
  put_two_columns(writer, mode->entries, count);
}

static bool is_taken_over(const Ui *ui, Key key) {
  for (size_t i = 0; i < ui->bindings.count; i++) {
    Chord chord = ui->bindings.items[i].chord;
    if (chord.key == key && !chord.modifiers) return true;
  }
  return false;
}

static void put_window_keys(HelpWriter *writer, const HudFrame *frame) {
  enum { MOST = 32 };
  ChordName captions[MOST];
  HelpEntry entries[MOST];
  size_t count = 0;
  for (const WindowKey *key = frame->window_keys; key && key->key && count < MOST; key++) {
    const char *help = frame->is_in_page ? key->help_in_page : key->help;
    if (!help ||
        (frame->timeline.is_open ? key->key == KEY_HOME : is_taken_over(frame->ui, key->key)))
      continue;
    captions[count] = caption_of((Chord){.key = key->key});
    entries[count] = (HelpEntry){captions[count].text, help};
    count++;
  }
  if (count > 0) put_title(writer, "WINDOW");
  put_two_columns(writer, entries, count);
}

static void put_timeline(HelpWriter *writer) {
  HelpEntry entries[TIMELINE_KEY_COUNT];
  for (size_t i = 0; i < TIMELINE_KEY_COUNT; i++)
    entries[i] = (HelpEntry){TIMELINE_KEYS[i].keys, TIMELINE_KEYS[i].help};
  put_title(writer, "TIMELINE");
  put_two_columns(writer, entries, TIMELINE_KEY_COUNT);
}

static void put_editing(HelpWriter *writer) {
  static const HelpEntry ENTRIES[] = {
      {"Click", "select; again, its parent"},
      {"Drag", "move, turn or scale it"},
      {"Ctrl+drag", "snap"},
      {"Tab", "change another number"},
      {"End", "set it down"},
      {"Ctrl+D", "copy it"},
      {"Delete", "remove it"},
      {"Ctrl+Z", "undo"},
      {"Ctrl+Shift+Z", "redo"},
      {"Ctrl+S", "write camera, widgets"},
  };
  put_title(writer, "EDITING THE SCRIPT, WITH F2");
  put_two_columns(writer, ENTRIES, COUNT_OF(ENTRIES));
}

// Gives the height that it took.
static float put_help(Painter *painter, const HudFrame *frame, Rect content, bool painting) {
  HelpWriter writer = {
      painter, painting, {TYPEFACE_SANS, 13, 20, RGBA_TEXT}, rect_inset(content, SIDE, 0), GAP};
  if (content.width < ROOMY_WIDTH) {
    writer.style = (Style){TYPEFACE_SANS, 11, 16, RGBA_TEXT};
    writer.section_gap = 6;
  }
  if (frame->timeline.is_open)
    put_timeline(&writer);
  else
    put_bindings(&writer, frame->ui);
  put_camera(&writer, frame->scene->camera.controls);
  put_window_keys(&writer, frame);
  if (frame_edits(frame)) put_editing(&writer);
  return writer.rest.y + writer.section_gap - content.y;
}

ScrollArea help_layout(Painter *painter, const HudFrame *frame, Rect room) {
  float width = fminf(WIDTH, room.width);
  ScrollArea area =
      scroll_area_within(room, width, put_help(painter, frame, (Rect){.width = width}, false));
  area.rect.x += floorf((room.width - area.rect.width) / 2);
  area.rect.y += floorf((room.height - area.rect.height) / 2);
  return area;
}

void help_draw(Painter *painter, const HudFrame *frame, ScrollArea area, const Scroll *scroll) {
  if (area.rect.height <= 0) return;
  scroll_area_begin(painter, area, RGBA_COVER);
  put_help(painter, frame, scroll_area_content(area, scroll), true);
  scroll_area_end(painter, area, scroll);
}
