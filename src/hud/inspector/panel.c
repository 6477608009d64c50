#include "hud/inspector/panel.h"

#include <string.h>

#include "base/path.h"
#include "hud/inspector/source_box.h"
#include "hud/inspector/spaces.h"
#include "hud/panels/color_picker.h"
#include "scene/node/node.h"

static const float ROW_HEIGHT = 23, GAP = 4, PARENT_WIDTH = 78;
static const Rgba RGBA_NOTE = 0xFFD9A0FF;
enum { MOST_MESSAGE_LINES = 6 };

static const NodeProperty ROWS[] = {PROPERTY_POSITION, PROPERTY_SCREEN, PROPERTY_DIRECTION,
                                    PROPERTY_ROTATION, PROPERTY_SCALE,  PROPERTY_COLOR};

static const char *const KEYS[][2] = {
    {"Ctrl", "snap"},   {"Shift", "scale evenly"}, {"End", "set down"}, {"Tab", "other number"},
    {"Ctrl+D", "copy"}, {"Delete", "remove"},      {"Ctrl+Z", "undo"},  {"Ctrl+S", "write view"},
};

// All that can be dragged comes before all that changes its height, so that nothing moves away.
typedef struct {
  Rect heading, parent, place, source;
  Rect rows[PROPERTY_COUNT], picker; // of no height if it has none
  Rect rest;
} Layout;

static Layout lay_out(const NodePanel *panel, Rect content) {
  const Scene *scene = panel->frame->scene;
  Layout layout = {.heading = rect_cut_top(&content, STYLE_BODY.line)};
  if (scene->nodes.items[panel->node].parent)
    layout.parent = rect_cut_right(&layout.heading, PARENT_WIDTH);
  layout.place = rect_cut_top(&content, STYLE_SMALL.line);
  rect_cut_top(&content, GAP);
  layout.source = rect_cut_top(&content, SOURCE_HEIGHT);
  rect_cut_top(&content, GAP);
  for (size_t i = 0; i < COUNT_OF(ROWS); i++)
    if (node_has_property(scene, panel->node, ROWS[i]))
      layout.rows[ROWS[i]] = rect_cut_top(&content, ROW_HEIGHT);
  if (panel->shows_picker)
    layout.picker = rect_inset(rect_cut_top(&content, PICKER_HEIGHT + 3 * GAP), 0, 1.5F * GAP);
  layout.rest = content;
  return layout;
}

static int part_count(NodeProperty property) {
  if (property == PROPERTY_COLOR) return 1;
  return property == PROPERTY_SCREEN ? 2 : 3;
}

static Rect cell_of(const Layout *layout, NodeProperty property, int part) {
  Rect row = rect_inset(layout->rows[property], 0, GAP / 2);
  rect_cut_left(&row, NAME_WIDTH);
  if (property == PROPERTY_COLOR) return row;
  float width = floorf((row.width + GAP) / 3);
  return (Rect){row.x + (float)part * width, row.y, width - GAP, row.height};
}

DragTarget node_panel_target_at(const NodePanel *panel, Rect content, vec2s point) {
  Layout layout = lay_out(panel, content);
  if (rect_holds(layout.parent, point)) return (DragTarget){.kind = TARGET_PARENT};
  for (NodeProperty property = 0; frame_edits(panel->frame) && property < PROPERTY_COUNT;
       property++)
    for (int part = 0; part < part_count(property); part++)
      if (rect_holds(cell_of(&layout, property, part), point))
        return (DragTarget){.kind = property == PROPERTY_COLOR ? TARGET_SWATCH : TARGET_NUMBER,
                            .property = property,
                            .part = part};
  if (!rect_holds(layout.picker, point)) return (DragTarget){0};
  PickerPart part = picker_part_at(layout.picker, point);
  return (DragTarget){part.is_hue ? TARGET_HUE : TARGET_SHADE, PROPERTY_COLOR, 0, part.area};
}

typedef struct {
  char text[sizeof(EditReport){0}.message + 64];
} Message;

static Message message_of(const NodePanel *panel) {
  const EditReport *report = panel->frame->edit;
  Message message = {""};
  if (!frame_edits(panel->frame))
    snprintf(message.text, sizeof message.text,
             "Editing is off while input is recorded or replayed.");
  else if (report->message[0])
    snprintf(message.text, sizeof message.text, "%s", report->message);
  else if (report->is_searching && report->is_slow)
    snprintf(message.text, sizeof message.text,
             "This scene is slow to load, so the rest follows later.");
  else if (panel->is_dragging && report->choices > 1)
    snprintf(message.text, sizeof message.text,
             "Number %d of %d that would do. Tab takes the next.", report->choice + 1,
             report->choices);
  return message;
}

static float message_height(Painter *painter, const Message *message, float width) {
  if (!message->text[0]) return 0;
  return GAP + STYLE_SMALL.line * (float)paragraph_lines(painter, STYLE_SMALL, width,
                                                         MOST_MESSAGE_LINES, message->text);
}

static float keys_height(const HudFrame *frame) {
  size_t rows = COUNT_OF(KEYS) / 2;
  return frame_edits(frame) ? RULE_HEIGHT + (float)rows * STYLE_SMALL.line : 0;
}

float node_panel_height(const NodePanel *panel, Painter *painter, float width) {
  Message message = message_of(panel);
  return lay_out(panel, (Rect){.width = width}).rest.y + message_height(painter, &message, width) +
         keys_height(panel->frame) + spaces_height();
}

static void draw_heading(const NodePanel *panel, Painter *painter, const Layout *layout,
                         DragTarget lit) {
  const Scene *scene = panel->frame->scene;
  const Node *self = &scene->nodes.items[panel->node];
  const char *kind = NODE_KIND_NAMES[self->kind], *name = node_name(scene, panel->node);
  Rect row = layout->heading;
  paint_text(painter, style_in(STYLE_BODY, RGBA_SELECTION), row, ALIGN_LEFT, kind);
  rect_cut_left(&row, line_width(painter, STYLE_BODY, kind) + 8);
  if (name) paint_text(painter, STYLE_BODY, row, ALIGN_LEFT, name);
  if (!self->parent) return;
  char caption[32];
  snprintf(caption, sizeof caption, "↑ %s", NODE_KIND_NAMES[scene->nodes.items[self->parent].kind]);
  paint_box(painter, layout->parent, CONTROL_RADIUS,
            lit.kind == TARGET_PARENT ? RGBA_CONTROL_HOVER : RGBA_CONTROL);
  paint_text(painter, style_in(STYLE_SMALL, RGBA_TEXT), layout->parent, ALIGN_CENTER, caption);
}

static void draw_source(const NodePanel *panel, Painter *painter, const Layout *layout) {
  static const Excerpt NO_EXCERPT;
  const Scene *scene = panel->frame->scene;
  const Excerpt *excerpt = panel->frame->edit ? &panel->frame->edit->source : &NO_EXCERPT;
  SourceLine source = scene->details.items[panel->node].source;
  char place[sizeof(Path) + 16] = "";
  if (excerpt->line)
    snprintf(place, sizeof place, "%s:%d", excerpt->file, excerpt->line);
  else if (source.line)
    snprintf(place, sizeof place, "%s:%d", scene_file_name(scene, source), source.line);
  paint_text(painter, style_in(STYLE_NUMBERS, RGBA_ACCENT), layout->place, ALIGN_PATH, place);
  source_box_draw(painter, layout->source, excerpt);
}

// A number that the script keeps setting is grey.
static void draw_row(const NodePanel *panel, Painter *painter, const Layout *layout,
                     NodeProperty property, DragTarget lit) {
  const HudFrame *frame = panel->frame;
  vec3s value = node_properties(frame->scene, panel->node).of[property];
  unsigned scripted = frame->edit ? property_parts(property, frame->edit->scripted) : 0;
  paint_text(painter, STYLE_SMALL, layout->rows[property], ALIGN_LEFT, PROPERTY_NAMES[property]);
  for (int part = 0; part < part_count(property); part++) {
    Rect cell = cell_of(layout, property, part);
    bool is_lit = (lit.kind == TARGET_NUMBER || lit.kind == TARGET_SWATCH) &&
                  lit.property == property && lit.part == part;
    bool is_scripted = scripted >> part & 1;
    paint_box(painter, cell, CONTROL_RADIUS, is_lit ? RGBA_CONTROL_HOVER : RGBA_CONTROL);
    if (property == PROPERTY_COLOR) {
      swatch_draw(painter, cell, rgba_opaque(value));
      continue;
    }
    char text[32];
    format_number(text, sizeof text, value.raw[part]);
    paint_box(painter, (Rect){cell.x + 4, cell.y + 5, 2, cell.height - 10}, 1,
              is_scripted ? RGBA_TRACK : RGBA_AXES[part]);
    paint_text(painter, style_in(STYLE_NUMBERS, is_scripted ? RGBA_QUIET : RGBA_TEXT),
               rect_inset(cell, 6, 0), ALIGN_RIGHT, text);
  }
}

static void draw_key(Painter *painter, Rect cell, const char *key, const char *help) {
  paint_text(painter, style_in(STYLE_SMALL, RGBA_ACCENT), rect_cut_left(&cell, 46), ALIGN_LEFT,
             key);
  paint_text(painter, STYLE_SMALL, cell, ALIGN_LEFT, help);
}

static void draw_keys(Painter *painter, Rect *rest) {
  draw_rule(painter, rest);
  for (size_t i = 0; i < COUNT_OF(KEYS); i += 2) {
    Rect row = rect_cut_top(rest, STYLE_SMALL.line);
    draw_key(painter, rect_cut_left(&row, floorf(row.width * 0.46F)), KEYS[i][0], KEYS[i][1]);
    draw_key(painter, row, KEYS[i + 1][0], KEYS[i + 1][1]);
  }
}

void node_panel_draw(const NodePanel *panel, Painter *painter, Rect content, DragTarget lit) {
  Layout layout = lay_out(panel, content);
  draw_heading(panel, painter, &layout, lit);
  draw_source(panel, painter, &layout);
  for (NodeProperty property = 0; property < PROPERTY_COUNT; property++)
    if (layout.rows[property].height > 0) draw_row(panel, painter, &layout, property, lit);
  if (panel->shows_picker) picker_draw(painter, layout.picker, panel->hsv);
  Message message = message_of(panel);
  Rect note = rect_cut_top(&layout.rest, message_height(painter, &message, content.width));
  rect_cut_top(&note, GAP);
  if (message.text[0])
    paint_paragraph(painter, style_in(STYLE_SMALL, RGBA_NOTE), note, message.text);
  if (frame_edits(panel->frame)) draw_keys(painter, &layout.rest);
  spaces_draw(painter, layout.rest, panel->frame->scene, panel->node, panel->point);
}

float hint_panel_height(const HudFrame *frame) {
  return STYLE_BODY.line + STYLE_SMALL.line * (frame_edits(frame) ? 2.0F : 1.0F);
}

void hint_panel_draw(Painter *painter, const HudFrame *frame, Rect content, bool node_is_gone) {
  paint_text(painter, STYLE_BODY, rect_cut_top(&content, STYLE_BODY.line), ALIGN_LEFT, "Inspector");
  paint_text(painter, STYLE_SMALL, rect_cut_top(&content, STYLE_SMALL.line), ALIGN_LEFT,
             node_is_gone ? "That object is gone. Click another." : "Click an object.");
  if (frame_edits(frame))
    paint_text(painter, STYLE_SMALL, content, ALIGN_LEFT, "Then drag it to change the script.");
}
