#include "runtime/editing/search/site.h"

#include <string.h>

static const char *const AXES[] = {"x", "y", "z"};

static bool read_color(const LuaText *text, int token, Color *color) {
  char name[32];
  return literal_read_string(text, token, name, sizeof name) &&
         color_parse(name, color, &(Error){0});
}

static bool read_site(const Sites *sites, size_t file, int token, Site *site) {
  const LuaText *text = &sites->trials->files.items[file].text;
  *site = (Site){.kind = SITE_NUMBER, .file = file};
  if (literal_read_number(text, token, &site->literal)) {
    site->parts[0] = site->literal.value;
    return !literal_steers(text, site->literal);
  }
  Color color;
  if (sites->property != PROPERTY_COLOR || !read_color(text, token, &color)) return false;
  *site = (Site){SITE_COLOR, file, {token, token, 0}, {color.r, color.g, color.b}};
  return true;
}

// What a handler sets cannot be edited, so its numbers are of no use, unless it made the node.
static bool is_for_handler(const Sites *sites, size_t file, int token) {
  const LuaText *text = &sites->trials->files.items[file].text;
  int made_at = sites->made_by.found && sites->made_by.file == file ? sites->made_by.call.arguments
                                                                    : NO_TOKEN;
  return token_is(text, token, "(") &&
         token_is(text, token - 1, "on_update on_key on_key_up on_click") &&
         !(made_at > token && made_at < token_partner(text, token));
}

bool sites_find(Sites *sites, Trials *trials, NodeProperty property) {
  *sites = (Sites){.trials = trials, .property = property, .made_by = node_call_find(trials)};
  for (size_t file = 0; file < trials->files.count; file++) {
    const ScriptFile *own = &trials->files.items[file];
    Site site;
    for (int token = 0; own->is_own && token < own->text.count; token++) {
      if (is_for_handler(sites, file, token)) token = token_skip(&own->text, token) - 1;
      if (read_site(sites, file, token, &site) && !array_push(NULL, &sites->written, site))
        return false;
    }
  }
  return true;
}

void sites_free(Sites *sites) { array_free(&sites->written); }

// An x beside a position overrides it, so it is added only for a part that the position leaves at
// 0.
static bool lacks_field(const Sites *sites, const LuaText *text, int part, vec3s value) {
  LuaCall call = sites->made_by.call;
  bool lacks_whole = call_find_field(text, call, PROPERTY_NAMES[sites->property]) == NO_TOKEN;
  if (sites->property != PROPERTY_POSITION) return lacks_whole;
  return call_find_field(text, call, AXES[part]) == NO_TOKEN &&
         (lacks_whole || value.raw[part] == 0);
}

bool sites_field(const Sites *sites, int part, Site *site) {
  const TrialOutcome *unchanged = trial_unchanged(sites->trials);
  vec3s value = unchanged->properties.of[sites->property];
  if (!sites->made_by.found) return false;
  *site =
      (Site){SITE_FIELD, sites->made_by.file, {NO_TOKEN, NO_TOKEN, 0}, {value.x, value.y, value.z}};
  const LuaText *text = site_text(sites, site);
  NodeKind kind = unchanged->kind;
  bool has_first_item = kind == NODE_LABEL || kind == NODE_MODEL || kind == NODE_SHAPE;
  return sites->property != PROPERTY_SCREEN &&
         call_can_take_fields(text, sites->made_by.call, has_first_item) &&
         lacks_field(sites, text, part, value);
}

bool sites_spread(const Sites *sites, const Site *number, Site *site) {
  double value = number->parts[0];
  *site = (Site){SITE_SPREAD, number->file, number->literal, {value, value, value}};
  return sites->property == PROPERTY_SCALE && number->kind == SITE_NUMBER &&
         literal_is_value_of(site_text(sites, number), number->literal, "scale");
}

typedef struct {
  char text[12];
} ColorText;

static ColorText color_text(const double parts[3], float alpha) {
  uint8_t bytes[4];
  vec3s rgb = glms_vec3_clamp(VEC3((float)parts[0], (float)parts[1], (float)parts[2]), 0, 1);
  color_to_bytes((Color){rgb.x, rgb.y, rgb.z, alpha}, bytes);
  ColorText color;
  snprintf(color.text, sizeof color.text, "#%02x%02x%02x%02x", bytes[0], bytes[1], bytes[2],
           bytes[3]);
  if (bytes[3] == 255) color.text[7] = '\0';
  return color;
}

static ValueText value_text(const Sites *sites, const Site *site, TableStyle style,
                            const double parts[3]) {
  double shown[3]; // a part that stays was a float, whose last digits are noise
  for (int i = 0; i < 3; i++)
    shown[i] =
        parts[i] != site->parts[i] ? parts[i] : number_shortest(parts[i], 2e-7 * fabs(parts[i]));
  bool is_even = sites->property == PROPERTY_SCALE && shown[0] == shown[1] && shown[1] == shown[2];
  ValueText value = table_of_numbers(style, shown);
  if (is_even || sites->property == PROPERTY_ANGLE)
    snprintf(value.text, sizeof value.text, "%s", number_text(shown[0]).text);
  if (sites->property == PROPERTY_COLOR)
    snprintf(value.text, sizeof value.text, "%c%s%c", style.quote, color_text(parts, 1).text,
             style.quote);
  return value;
}

static void write_fields(const Sites *sites, const Site *site, const double parts[3],
                         Splices *splices) {
  static const char *const AFTER[] = {"", "x", "x y"}, *const BEFORE[] = {"y z", "z", ""};
  const LuaText *text = site_text(sites, site);
  LuaCall call = sites->made_by.call;
  NewField fields[3];
  int count = 0;
  for (int i = 0; sites->property == PROPERTY_POSITION && i < 3; i++) {
    if (parts[i] == site->parts[i]) continue;
    fields[count] = (NewField){.key = AXES[i], .after = AFTER[i], .before = BEFORE[i]};
    snprintf(fields[count++].value.text, sizeof(ValueText), "%s", number_text(parts[i]).text);
  }
  if (sites->property != PROPERTY_POSITION)
    fields[count++] =
        (NewField){PROPERTY_NAMES[sites->property],
                   value_text(sites, site, table_style(text, call.table), parts), "", ""};
  call_add_fields(text, call, fields, count, splices);
}

void site_write(const Sites *sites, const Site *site, const double parts[3], Draft *draft) {
  if (parts[0] == site->parts[0] && parts[1] == site->parts[1] && parts[2] == site->parts[2])
    return;
  const LuaText *text = site_text(sites, site);
  Splices *splices = draft_splices(draft, site->file);
  int token = site->literal.last, parent = token_parent(text, token);
  Color old = COLOR_WHITE;
  switch (site->kind) {
  case SITE_NUMBER: literal_write_number(text, site->literal, parts[0], splices); break;
  case SITE_FIELD: write_fields(sites, site, parts, splices); break;
  case SITE_COLOR:
    read_color(text, token, &old);
    literal_write_string(text, token, color_text(parts, old.a).text, splices);
    break;
  case SITE_SPREAD:
    if (!token_is(text, parent, "{")) parent = NO_TOKEN;
    splice(splices, literal_range(text, site->literal), "%s",
           value_text(sites, site, table_style(text, parent), parts).text);
    break;
  }
}

// The steps of numbers differ, or those of `a - b` could cancel out.
double site_nudge(const Site *site, double value) {
  const double byte = 1.0 / 255, golden = 0.6180339887;
  if (site->kind != SITE_NUMBER && value >= 0 && value <= 1)
    return value + (value > 0.5 ? -8 : 8) * byte;
  double step = (1 + fmod(fabs(site->literal.last * golden), 1)) / 128;
  return fabs(value) < 1e-4 ? value + step : value * (1 - step);
}
