#include "edit/call.h"

#include <string.h>

#include "edit/literal.h"

// Whether what follows the token may be a call's arguments or an index.
static bool ends_prefix(const LuaText *text, int token) {
  return token_at(text, token).kind == TOKEN_NAME || token_is(text, token, ") ]");
}

static int prefix_start(const LuaText *text, int last) {
  for (;;) {
    int first = token_partner(text, last);
    if (first > last) return last;
    bool is_name = token_at(text, first).kind == TOKEN_NAME;
    if (is_name && token_is(text, first - 1, ". :"))
      last = first - 2;
    else if (!is_name && ends_prefix(text, first - 1))
      last = first - 1;
    else
      return first < 0 ? 0 : first;
  }
}

bool call_read(const LuaText *text, int arguments, LuaCall *call) {
  bool is_closed = token_partner(text, arguments) > arguments;
  bool is_string = token_at(text, arguments).kind == TOKEN_STRING;
  if (!(is_string || (is_closed && token_is(text, arguments, "( {"))) ||
      !ends_prefix(text, arguments - 1))
    return false;
  *call = (LuaCall){prefix_start(text, arguments - 1), arguments, NO_TOKEN};
  if (token_is(text, arguments, "{")) call->table = arguments;
  if (token_is(text, arguments, "(") && token_is(text, arguments + 1, "{") &&
      token_skip(text, arguments + 1) == token_partner(text, arguments))
    call->table = arguments + 1;
  return !token_is(text, call->first - 1, "function");
}

// The first token of the next field, or else the closing brace.
static int next_field(const LuaText *text, int table, int field) {
  int close = token_partner(text, table);
  while (field < close && !token_is(text, field, ", ;")) field = token_skip(text, field);
  return field < close ? field + 1 : close;
}

// The last field that has one of the keys.
static int find_field(const LuaText *text, int table, const char *keys) {
  int found = NO_TOKEN;
  for (int field = table + 1; field < token_partner(text, table);
       field = next_field(text, table, field)) {
    char key[32];
    bool is_quoted = token_is(text, field, "[") && token_is(text, field + 2, "]") &&
                     literal_read_string(text, field + 1, key, sizeof key);
    if (is_quoted ? lua_token_is((LuaToken){.start = key, .size = strlen(key)}, keys)
                  : token_is(text, field, keys) && token_is(text, field + 1, "="))
      found = field;
  }
  return found;
}

int call_find_field(const LuaText *text, LuaCall call, const char *key) {
  return call.table == NO_TOKEN ? NO_TOKEN : find_field(text, call.table, key);
}

static bool touches_next(const LuaText *text, int token) {
  return token_end(text, token) == token_start(text, token + 1);
}

static bool shares_line_with_next(const LuaText *text, int token) {
  return token_at(text, token).end_line == token_at(text, token + 1).line;
}

// Fills in what is not known yet.
static void learn_from(const LuaText *text, int token, TableStyle *style) {
  LuaToken self = token_at(text, token);
  if (!style->quote && self.kind == TOKEN_STRING && *self.start != '[') style->quote = *self.start;
  if (self.kind != TOKEN_SYMBOL || !shares_line_with_next(text, token) ||
      token_is(text, token + 1, "}"))
    return;
  bool tight = touches_next(text, token);
  if (!style->padding && lua_token_is(self, "{")) style->padding = tight ? "" : " ";
  if (!token_is(text, token_parent(text, token), "{")) return;
  if (!style->equals && lua_token_is(self, "=")) style->equals = tight ? "=" : " = ";
  if (!style->comma && lua_token_is(self, ",")) style->comma = tight ? "," : ", ";
}

static void learn_style(const LuaText *text, int first, int end, TableStyle *style) {
  for (int token = first; token < end; token++) learn_from(text, token, style);
}

TableStyle table_style(const LuaText *text, int table) {
  enum { ENOUGH_TOKENS = 2000 };
  TableStyle style = {0};
  if (table != NO_TOKEN) learn_style(text, table, token_partner(text, table), &style);
  learn_style(text, 0, text->count < ENOUGH_TOKENS ? text->count : ENOUGH_TOKENS, &style);
  if (!style.padding) style.padding = " ";
  if (!style.equals) style.equals = " = ";
  if (!style.comma) style.comma = ", ";
  if (!style.quote) style.quote = '"';
  return style;
}

ValueText table_of_numbers(TableStyle style, const double *numbers, int count) {
  ValueText value;
  snprintf(value.text, sizeof value.text, "{%s%s%s%s%s%s%s}", style.padding,
           number_text(numbers[0]).text, style.comma, number_text(numbers[1]).text,
           count > 2 ? style.comma : "", count > 2 ? number_text(numbers[2]).text : "",
           style.padding);
  return value;
}

static bool has_no_arguments(const LuaText *text, LuaCall call) {
  return token_partner(text, call.arguments) == call.arguments + 1;
}

bool call_can_take_fields(const LuaText *text, LuaCall call, bool wraps) {
  if (call.table != NO_TOKEN || has_no_arguments(text, call)) return true;
  return wraps && (!token_is(text, call.arguments, "(") ||
                   expression_end(text, call.arguments + 1) == token_partner(text, call.arguments));
}

// What is being added to one table.
typedef struct {
  const LuaText *text;
  TableStyle style;
  Splices *splices;
} Adding;

static void put_field(const Adding *adding, size_t at, const NewField *field) {
  splice(adding->splices, byte_gap(at), "%s%s%s", field->key, adding->style.equals,
         field->value.text);
}

// A line break, and the indentation of that token's line.
static void put_line_like(const Adding *adding, size_t at, int token) {
  const LuaText *text = adding->text;
  const char *line = text->bytes.items + lua_text_line_start(text, token_start(text, token));
  splice(adding->splices, byte_gap(at), "%s%.*s", lua_text_line_break(text),
         (int)strspn(line, " \t"), line);
}

static void put_before(const Adding *adding, int neighbour, const NewField *field) {
  size_t at = token_start(adding->text, neighbour);
  bool has_own_line = token_starts_line(adding->text, neighbour);
  put_field(adding, at, field);
  splice(adding->splices, byte_gap(at), "%s", has_own_line ? "," : adding->style.comma);
  if (has_own_line) put_line_like(adding, at, neighbour);
}

// The field that a new one goes before, or else the closing brace.
static int place_for(const LuaText *text, int table, const NewField *field) {
  int after = find_field(text, table, field->after);
  if (after != NO_TOKEN) return next_field(text, table, after);
  for (int each = table + 1; each < token_partner(text, table);
       each = next_field(text, table, each))
    if (token_is(text, each, field->before) && token_is(text, each + 1, "=")) return each;
  return token_partner(text, table);
}

// `is_first` of those that go at the end of a table that has fields.
static void put_last(const Adding *adding, int table, const NewField *field, bool is_first) {
  const LuaText *text = adding->text;
  int close = token_partner(text, table), last = table + 1;
  while (next_field(text, table, last) < close) last = next_field(text, table, last);
  bool has_comma = token_is(text, close - 1, ", ;");
  size_t at = token_end(text, close - 1 - has_comma), line_end = lua_text_line_end(text, at);
  const char *rest = text->bytes.items + token_end(text, close - 1);
  // A long comment may run on past the end of the line.
  if (!token_starts_line(text, last) || !token_starts_line(text, close) ||
      strcspn(rest, "[") < strcspn(rest, "\r\n")) {
    splice(adding->splices, byte_gap(at), "%s", adding->style.comma);
    put_field(adding, at, field);
    return;
  }
  if (!has_comma) splice(adding->splices, byte_gap(is_first ? at : line_end), ",");
  put_line_like(adding, line_end, last);
  put_field(adding, line_end, field);
  if (has_comma)
    splice(adding->splices, byte_gap(line_end), "%c", *token_at(text, close - 1).start);
}

static void put_all(const Adding *adding, size_t at, const NewField *fields, int count) {
  for (int i = 0; i < count; i++) {
    if (i > 0) splice(adding->splices, byte_gap(at), "%s", adding->style.comma);
    put_field(adding, at, &fields[i]);
  }
}

static void fill_empty_table(const Adding *adding, int table, const NewField *fields, int count) {
  const char *padding = adding->style.padding;
  size_t at = token_end(adding->text, table);
  splice(adding->splices, byte_gap(at), "%s", padding);
  put_all(adding, at, fields, count);
  if (touches_next(adding->text, table)) splice(adding->splices, byte_gap(at), "%s", padding);
}

// `cube()` becomes `cube { x = 1 }`, and `label "Hi"` becomes `label { "Hi", x = 1 }`.
static void make_table(const Adding *adding, LuaCall call, const NewField *fields, int count) {
  const LuaText *text = adding->text;
  const char *padding = adding->style.padding;
  size_t bracket = token_is(text, call.arguments, "("), start = token_start(text, call.arguments);
  size_t end = token_end(text, token_partner(text, call.arguments));
  splice(adding->splices, (ByteRange){start, start + bracket}, "%s{%s",
         touches_next(text, call.arguments - 1) ? padding : "", padding);
  if (!has_no_arguments(text, call))
    splice(adding->splices, byte_gap(end - bracket), "%s", adding->style.comma);
  put_all(adding, end - bracket, fields, count);
  splice(adding->splices, (ByteRange){end - bracket, end}, "%s}", padding);
}

void call_add_fields(const LuaText *text, LuaCall call, const NewField *fields, int count,
                     Splices *splices) {
  if (count == 0) return;
  Adding adding = {text, table_style(text, call.table), splices};
  int close = token_partner(text, call.table);
  if (call.table == NO_TOKEN) {
    make_table(&adding, call, fields, count);
  } else if (close == call.table + 1) {
    fill_empty_table(&adding, call.table, fields, count);
  } else {
    for (int i = 0, appended = 0; i < count; i++) {
      int place = place_for(text, call.table, &fields[i]);
      if (place < close)
        put_before(&adding, place, &fields[i]);
      else
        put_last(&adding, call.table, &fields[i], appended++ == 0);
    }
  }
}
