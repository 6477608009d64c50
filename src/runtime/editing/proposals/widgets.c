// Making the widgets start at the values that they have now.
#include <stdlib.h>
#include <string.h>

#include "edit/call.h"
#include "edit/literal.h"
#include "edit/statement.h"
#include "runtime/editing/proposals/proposal.h"

enum { MOST_TRIES = 40 };                     // for one widget
static const double SLIDER_TOLERANCE = 0.002; // of its range: about half a pixel

typedef struct {
  Trials *trials;
  Patch *patch; // with what is settled so far
  size_t index;
  const WidgetState *from, *to;
  int tries;
} Setting;

static bool is_same(const WidgetState *a, const WidgetState *b) {
  double tolerance = a->kind == WIDGET_SLIDER ? SLIDER_TOLERANCE * a->range : 0;
  return a->rest == b->rest && fabs(a->value - b->value) <= 1.01 * tolerance;
}

// Frees `change`, and adds it to the patch if it gives the widget its value.
static bool try_change(Setting *setting, Patch *change) {
  Patch whole = {0};
  patch_add(&whole, setting->patch);
  patch_add(&whole, change);
  const TrialOutcome *outcome = trial_of(setting->trials, &whole, TRIAL_AFRESH);
  bool works = outcome->loaded && setting->index < outcome->widgets.count &&
               is_same(&outcome->widgets.items[setting->index], setting->to);
  if (works) patch_add(setting->patch, change);
  patch_free(&whole);
  patch_free(change);
  setting->tries++;
  return works;
}

// A menu's choices are known by their captions. False if the value is not a number.
static bool number_of(const WidgetState *widget, double *number) {
  char *end = NULL;
  *number = widget->kind == WIDGET_SLIDER ? widget->value : strtod(widget->caption, &end);
  return widget->kind == WIDGET_SLIDER || (end > widget->caption && !*end && isfinite(*number));
}

// A slider with a step gives round numbers, which must stay as they are.
static double rounded(const WidgetState *widget, double number) {
  double exact = number_shortest(number, 1e-9 * widget->range);
  bool is_round = exact == round(exact * 1000) / 1000;
  if (widget->kind != WIDGET_SLIDER) return number;
  return is_round ? exact : number_shortest(number, SLIDER_TOLERANCE * widget->range);
}

// The widget's value as Lua. False if it has none that can be written.
static bool code_of(const WidgetState *widget, char quote, char *code, size_t capacity) {
  double number = 0;
  if (widget->kind == WIDGET_TOGGLE)
    snprintf(code, capacity, "%s", widget->value != 0 ? "true" : "false");
  else if (number_of(widget, &number))
    snprintf(code, capacity, "%s", number_text(rounded(widget, number)).text);
  else
    snprintf(code, capacity, "%c%s%c", quote, widget->caption, quote);
  return !strpbrk(widget->caption, "\\\r\n") && !strchr(widget->caption, quote);
}

static bool is_start_color(const Setting *setting, Color color) {
  return color_packed(color) >> 8 == (uint32_t)setting->from->value >> 8;
}

// A name, a code, or the first three numbers of a list or of a call such as vec3(...).
static bool replace_color(const Setting *setting, const LuaText *text, int token,
                          Splices *splices) {
  char name[32];
  Color color;
  if (literal_read_string(text, token, name, sizeof name))
    return color_parse(name, &color, &(Error){0}) && is_start_color(setting, color) &&
           literal_write_string(text, token, setting->to->caption, splices);
  NumberLiteral parts[3];
  for (int i = 0; i < 3; i++)
    if (!token_is(text, token + 2 * i, i ? "," : "{ (") ||
        !literal_read_number(text, token + 2 * i + 1, &parts[i]) ||
        fabs(parts[i].value - 0.5) > 0.5)
      return false;
  if (!is_start_color(
          setting, (Color){(float)parts[0].value, (float)parts[1].value, (float)parts[2].value, 1}))
    return false;
  color = color_unpacked((uint32_t)setting->to->value);
  const float wanted[] = {color.r, color.g, color.b};
  for (int i = 0; i < 3; i++)
    literal_write_number(text, parts[i], number_shortest(wanted[i], 0.4 / 255), splices);
  return true;
}

// If the token holds the value that the widget starts at, replaces it.
static bool replace_literal(const Setting *setting, const LuaText *text, int token,
                            Splices *splices) {
  const WidgetState *from = setting->from, *to = setting->to;
  char content[sizeof from->caption + 2];
  NumberLiteral literal;
  double old = 0, wanted = 0;
  if (from->kind == WIDGET_COLOR) return replace_color(setting, text, token, splices);
  if (from->kind == WIDGET_TOGGLE) {
    if (!token_is(text, token, from->value != 0 ? "true" : "false")) return false;
    splice(splices, (ByteRange){token_start(text, token), token_end(text, token)}, "%s",
           to->value != 0 ? "true" : "false");
    return true;
  }
  if (literal_read_string(text, token, content, sizeof content))
    return from->kind == WIDGET_MENU && !strcmp(content, from->caption) &&
           literal_write_string(text, token, to->caption, splices);
  if (!literal_read_number(text, token, &literal) || !number_of(from, &old) ||
      !number_of(to, &wanted) || fabs(literal.value - old) > 1e-6 * fabs(old))
    return false;
  literal_write_number(text, literal, rounded(to, wanted), splices);
  return true;
}

// Before `ui.slider(object, "key", ...)`, adds `object.key = value`.
static bool add_assignment(const Setting *setting, const LuaText *text, int token,
                           Splices *splices) {
  static const char *const NAMES[] = {[WIDGET_SLIDER] = "slider",
                                      [WIDGET_TOGGLE] = "toggle",
                                      [WIDGET_MENU] = "menu",
                                      [WIDGET_COLOR] = "color"};
  if (!token_is(text, token, "(") || !token_is(text, token - 1, NAMES[setting->to->kind]))
    return false;
  int comma = expression_end(text, token + 1);
  char key[64], code[sizeof setting->to->caption + 8];
  TokenRange statement;
  if (!literal_read_string(text, comma + 1, key, sizeof key) ||
      !statement_around(text, token, &statement) ||
      !code_of(setting->to, *token_at(text, comma + 1).start, code, sizeof code))
    return false;
  size_t at = token_start(text, statement.first), line = lua_text_line_start(text, at);
  size_t object = token_start(text, token + 1);
  bool has_line = token_starts_line(text, statement.first);
  splice(splices, byte_gap(at), "%.*s.%s = %s%s%.*s", (int)(token_end(text, comma - 1) - object),
         text->bytes.items + object, key, code, has_line ? lua_text_line_break(text) : " ",
         has_line ? (int)(at - line) : 0, text->bytes.items + line);
  return true;
}

typedef enum { BY_ITS_NAME, BY_ANY_NAME, UNNAMED, BY_ASSIGNMENT, WAY_COUNT } Way;

static Way way_of(const Setting *setting, const LuaText *text, int token) {
  int equals = token - 1 - token_is(text, token - 1, "-");
  if (!token_is(text, equals, "=")) return UNNAMED;
  return token_is(text, equals - 1, setting->to->label) ? BY_ITS_NAME : BY_ANY_NAME;
}

static bool try_way(Setting *setting, size_t file, Way way) {
  const LuaText *text = &setting->trials->files.items[file].text;
  bool works = false;
  setting->tries = 0;
  for (int token = 0; !works && token < text->count && setting->tries < MOST_TRIES; token++) {
    if (way != BY_ASSIGNMENT && way != way_of(setting, text, token)) continue;
    Patch change = {0};
    works = (way == BY_ASSIGNMENT ? add_assignment : replace_literal)(
                setting, text, token, patch_splices(&change, file)) &&
            try_change(setting, &change);
    patch_free(&change);
  }
  return works;
}

static bool set_widget(Setting *setting) {
  const ScriptFiles *files = &setting->trials->files;
  for (Way way = 0; way < WAY_COUNT; way++)
    for (size_t file = 0; file < files->count && !trials_are_over(setting->trials); file++)
      if (files->items[file].is_own && try_way(setting, file, way)) return true;
  return false;
}

void propose_widgets(Proposal *proposal, Trials *trials) {
  for (size_t i = 0; i < trials->shown.widgets.count; i++) {
    const WidgetState *widget = &trials->shown.widgets.items[i];
    if (widget->kind == WIDGET_BUTTON || widget->kind == WIDGET_TEXT ||
        (widget->kind == WIDGET_MENU && widget->value < 0))
      continue;
    const TrialOutcome *fresh = trial_of(trials, &proposal->patch, TRIAL_AFRESH);
    const WidgetState *from = i < fresh->widgets.count ? &fresh->widgets.items[i] : NULL;
    if (from && is_same(from, widget)) continue;
    Setting setting = {
        .trials = trials, .patch = &proposal->patch, .index = i, .from = from, .to = widget};
    if (!from || !set_widget(&setting))
      proposal_refuse(proposal, "Found nowhere to write the value of '%s'.", widget->label);
  }
}
