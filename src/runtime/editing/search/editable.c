#include "runtime/editing/search/editable.h"

#include <string.h>

static const char *const AXES[] = {"x", "y", "z"};

static bool read_color(const LuaText *text, int token, Color *color) {
  char name[32];
  return literal_read_string(text, token, name, sizeof name) &&
         color_parse(name, color, &(Error){0});
}

static bool read_editable(const Editables *editables, size_t file, int token, Editable *editable) {
  const LuaText *text = &editables->trials->files.items[file].text;
  *editable = (Editable){.kind = EDITABLE_NUMBER, .file = file};
  if (literal_read_number(text, token, &editable->literal)) {
    editable->parts[0] = editable->literal.value;
    return !literal_steers(text, editable->literal);
  }
  Color color;
  if (editables->property != PROPERTY_COLOR || !read_color(text, token, &color)) return false;
  *editable = (Editable){EDITABLE_COLOR, file, {token, token, 0}, {color.r, color.g, color.b}};
  return true;
}

// What a handler sets cannot be edited, so its numbers are of no use, unless it made the node.
static bool is_for_handler(const Editables *editables, size_t file, int token) {
  const LuaText *text = &editables->trials->files.items[file].text;
  int made_at = editables->made_by.found && editables->made_by.file == file
                    ? editables->made_by.call.arguments
                    : NO_TOKEN;
  return token_is(text, token, "(") &&
         token_is(text, token - 1, "on_update on_key on_key_up on_click") &&
         !(made_at > token && made_at < token_partner(text, token));
}

bool editables_find(Editables *editables, Trials *trials, NodeProperty property) {
  *editables =
      (Editables){.trials = trials, .property = property, .made_by = node_call_find(trials)};
  for (size_t file = 0; file < trials->files.count; file++) {
    const ScriptFile *own = &trials->files.items[file];
    Editable editable;
    for (int token = 0; own->is_own && token < own->text.count; token++) {
      if (is_for_handler(editables, file, token)) token = token_skip(&own->text, token) - 1;
      if (read_editable(editables, file, token, &editable) &&
          !array_push(NULL, &editables->written, editable))
        return false;
    }
  }
  return true;
}

void editables_free(Editables *editables) { array_free(&editables->written); }

// An x beside a position overrides it, so it is added only for a part that the position leaves at
// 0.
static bool lacks_field(const Editables *editables, const LuaText *text, int part, vec3s value) {
  LuaCall call = editables->made_by.call;
  bool lacks_whole = call_find_field(text, call, PROPERTY_NAMES[editables->property]) == NO_TOKEN;
  if (editables->property != PROPERTY_POSITION) return lacks_whole;
  return call_find_field(text, call, AXES[part]) == NO_TOKEN &&
         (lacks_whole || value.raw[part] == 0);
}

bool editables_field(const Editables *editables, int part, Editable *editable) {
  const TrialOutcome *unchanged = trial_unchanged(editables->trials);
  vec3s value = unchanged->properties.of[editables->property];
  if (!editables->made_by.found) return false;
  *editable = (Editable){EDITABLE_FIELD,
                         editables->made_by.file,
                         {NO_TOKEN, NO_TOKEN, 0},
                         {value.x, value.y, value.z}};
  const LuaText *text = editable_text(editables, editable);
  NodeKind kind = unchanged->kind;
  bool has_first_item = kind == NODE_LABEL || kind == NODE_MODEL || kind == NODE_SHAPE;
  // With no anchor, a new `screen` would count from another place than the one that the node is at.
  bool is_anchored = call_find_field(text, editables->made_by.call, "anchor") != NO_TOKEN;
  return (editables->property != PROPERTY_SCREEN || is_anchored) &&
         call_can_take_fields(text, editables->made_by.call, has_first_item) &&
         lacks_field(editables, text, part, value);
}

bool editables_spread(const Editables *editables, const Editable *number, Editable *editable) {
  double value = number->parts[0];
  *editable = (Editable){EDITABLE_SPREAD, number->file, number->literal, {value, value, value}};
  return editables->property == PROPERTY_SCALE && number->kind == EDITABLE_NUMBER &&
         literal_is_value_of(editable_text(editables, number), number->literal, "scale");
}

static ColorCode color_text(const double parts[3], float alpha) {
  vec3s rgb = glms_vec3_clamp(VEC3((float)parts[0], (float)parts[1], (float)parts[2]), 0, 1);
  return color_code(color_packed((Color){rgb.x, rgb.y, rgb.z, alpha}));
}

static ValueText value_text(const Editables *editables, const Editable *editable, TableStyle style,
                            const double parts[3]) {
  double shown[3]; // a part that stays was a float, whose last digits are noise
  for (int i = 0; i < 3; i++)
    shown[i] = parts[i] != editable->parts[i] ? parts[i]
                                              : number_shortest(parts[i], 2e-7 * fabs(parts[i]));
  bool is_even =
      editables->property == PROPERTY_SCALE && shown[0] == shown[1] && shown[1] == shown[2];
  ValueText value = table_of_numbers(style, shown, editables->property == PROPERTY_SCREEN ? 2 : 3);
  if (is_even || editables->property == PROPERTY_ANGLE)
    snprintf(value.text, sizeof value.text, "%s", number_text(shown[0]).text);
  if (editables->property == PROPERTY_COLOR)
    snprintf(value.text, sizeof value.text, "%c%s%c", style.quote, color_text(parts, 1).text,
             style.quote);
  return value;
}

static void write_fields(const Editables *editables, const Editable *editable,
                         const double parts[3], Splices *splices) {
  static const char *const AFTER[] = {"", "x", "x y"}, *const BEFORE[] = {"y z", "z", ""};
  const LuaText *text = editable_text(editables, editable);
  LuaCall call = editables->made_by.call;
  NewField fields[3];
  int count = 0;
  for (int i = 0; editables->property == PROPERTY_POSITION && i < 3; i++) {
    if (parts[i] == editable->parts[i]) continue;
    fields[count] = (NewField){.key = AXES[i], .after = AFTER[i], .before = BEFORE[i]};
    snprintf(fields[count++].value.text, sizeof(ValueText), "%s", number_text(parts[i]).text);
  }
  if (editables->property != PROPERTY_POSITION)
    fields[count++] =
        (NewField){PROPERTY_NAMES[editables->property],
                   value_text(editables, editable, table_style(text, call.table), parts), "", ""};
  call_add_fields(text, call, fields, count, splices);
}

void editable_write(const Editables *editables, const Editable *editable, const double parts[3],
                    Patch *patch) {
  if (parts[0] == editable->parts[0] && parts[1] == editable->parts[1] &&
      parts[2] == editable->parts[2])
    return;
  const LuaText *text = editable_text(editables, editable);
  Splices *splices = patch_splices(patch, editable->file);
  int token = editable->literal.last, parent = token_parent(text, token);
  Color old = COLOR_WHITE;
  switch (editable->kind) {
  case EDITABLE_NUMBER: literal_write_number(text, editable->literal, parts[0], splices); break;
  case EDITABLE_FIELD: write_fields(editables, editable, parts, splices); break;
  case EDITABLE_COLOR:
    read_color(text, token, &old);
    literal_write_string(text, token, color_text(parts, old.a).text, splices);
    break;
  case EDITABLE_SPREAD:
    if (!token_is(text, parent, "{")) parent = NO_TOKEN;
    splice(splices, literal_range(text, editable->literal), "%s",
           value_text(editables, editable, table_style(text, parent), parts).text);
    break;
  }
}

// The steps of numbers differ, or those of `a - b` could cancel out.
double editable_nudge(const Editable *editable, double value) {
  const double byte = 1.0 / 255, golden = 0.6180339887;
  if (editable->kind != EDITABLE_NUMBER && value >= 0 && value <= 1)
    return value + (value > 0.5 ? -8 : 8) * byte;
  double step = (1 + fmod(fabs(editable->literal.last * golden), 1)) / 128;
  return fabs(value) < 1e-4 ? value + step : value * (1 - step);
}
