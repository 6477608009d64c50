#include "edit/statement.h"

#include <string.h>

// Lua has no mark between statements, but no expression goes on with a word after a value.
static bool starts_statement(const LuaText *text, int token) {
  LuaToken self = token_at(text, token);
  if (token <= 0 || token_is(text, token - 1, "do then else repeat break ; ::")) return true;
  return (self.kind == TOKEN_NAME || self.kind == TOKEN_KEYWORD) &&
         token_ends_value(text, token - 1) && !lua_token_is(self, "and or in");
}

bool statement_around(const LuaText *text, int token, TokenRange *statement) {
  while (token_is(text, token_parent(text, token), "( [ {")) token = token_parent(text, token);
  int first = token, block = token_parent(text, token);
  while (!starts_statement(text, first)) {
    int previous = token_partner(text, first - 1);
    if (first - 1 == block || previous >= first) return false;
    first = previous;
  }
  if (token_at(text, first).kind != TOKEN_NAME && !token_is(text, first, "local")) return false;
  int end = expression_end(text, token);
  while (token_is(text, end, ", =")) end = expression_end(text, end + 1);
  *statement = (TokenRange){first, end < text->count ? end : text->count};
  return statement->end > first;
}

int statement_equals(const LuaText *text, TokenRange statement) {
  for (int token = statement.first; token < statement.end; token = token_skip(text, token))
    if (token_is(text, token, "=")) return token;
  return NO_TOKEN;
}

static bool reads_name(const LuaText *text, int token, LuaToken name) {
  LuaToken self = token_at(text, token);
  return self.kind == TOKEN_NAME && self.size == name.size &&
         !memcmp(self.start, name.start, name.size) && !token_is(text, token - 1, ". : local") &&
         !token_is(text, token + 1, "=");
}

int statement_find_use(const LuaText *text, TokenRange statement) {
  bool is_local = token_is(text, statement.first, "local");
  int block = token_parent(text, statement.first), equals = statement_equals(text, statement);
  int end = is_local && block != NO_TOKEN ? token_partner(text, block) : text->count;
  for (int name = statement.first + is_local; name < equals; name = token_skip(text, name)) {
    if (token_at(text, name).kind != TOKEN_NAME || token_is(text, name - 1, "<") ||
        token_is(text, name + 1, ". ["))
      continue;
    // A field, as in `parts.lid`, is known by its last name.
    bool is_field = token_is(text, name - 1, ".");
    LuaToken wanted = token_at(text, name);
    for (int token = is_local ? statement.end : 0; token < end; token++) {
      LuaToken self = token_at(text, token);
      bool same_field = token_is(text, token - 1, ".") && self.size == wanted.size &&
                        !memcmp(self.start, wanted.start, wanted.size);
      if ((token < statement.first || token >= statement.end) &&
          (is_field ? same_field : reads_name(text, token, wanted)))
        return token;
    }
  }
  return NO_TOKEN;
}

// With a semicolon that ends it.
static ByteRange bytes_of(const LuaText *text, TokenRange statement) {
  int last = statement.end - !token_is(text, statement.end, ";");
  return (ByteRange){token_start(text, statement.first), token_end(text, last)};
}

static size_t skip_spaces(const LuaText *text, size_t at) {
  return at + strspn(text->bytes.items + at, " \t");
}

void statement_remove(const LuaText *text, TokenRange statement, Splices *splices) {
  const char *bytes = text->bytes.items;
  ByteRange range = bytes_of(text, statement);
  range.to = skip_spaces(text, range.to);
  bool ends_line = range.to == lua_text_line_end(text, range.to);
  while (ends_line && range.from > 0 &&
         (bytes[range.from - 1] == ' ' || bytes[range.from - 1] == '\t'))
    range.from--;
  if (ends_line && token_starts_line(text, statement.first) && range.to < text->bytes.count)
    range.to += 1 + (bytes[range.to] == '\r' && bytes[range.to + 1] == '\n');
  splice(splices, range, "%s", "");
}

static void add_after(const LuaText *text, TokenRange statement, const char *code, size_t size,
                      Splices *splices) {
  ByteRange range = bytes_of(text, statement);
  const char *line = text->bytes.items + lua_text_line_start(text, range.from);
  const char *rest = text->bytes.items + skip_spaces(text, range.to);
  size_t line_end = lua_text_line_end(text, range.to);
  bool ends_line = rest == text->bytes.items + line_end ||
                   (!strncmp(rest, "--", 2) && rest[2] != '['); // a long comment may run on
  if (ends_line && token_starts_line(text, statement.first))
    splice(splices, byte_gap(line_end), "%s%.*s%.*s", lua_text_line_break(text),
           (int)strspn(line, " \t"), line, (int)size, code);
  else
    splice(splices, byte_gap(range.to), " %.*s", (int)size, code);
}

void statement_add_after(const LuaText *text, TokenRange statement, const char *code,
                         Splices *splices) {
  add_after(text, statement, code, strlen(code), splices);
}

void statement_copy(const LuaText *text, TokenRange statement, Splices *splices) {
  ByteRange range = bytes_of(text, statement);
  add_after(text, statement, text->bytes.items + range.from, range.to - range.from, splices);
}

void statement_add_last(const LuaText *text, const char *code, Splices *splices) {
  const char *line_break = lua_text_line_break(text);
  int token = 0;
  while (token < text->count && !token_is(text, token, "return")) token = token_skip(text, token);
  size_t at = token_start(text, token);
  if (token < text->count || lua_text_line_start(text, at) == at)
    splice(splices, byte_gap(at), "%s%s", code, line_break);
  else
    splice(splices, byte_gap(at), "%s%s", line_break, code);
}

// What the statement assigns to the target that starts at that token.
static bool find_value(const LuaText *text, TokenRange statement, int target, TokenRange *value) {
  int equals = statement_equals(text, statement), first = equals + 1;
  if (equals < target) return false;
  for (int token = statement.first; token < target; token = token_skip(text, token))
    if (token_is(text, token, ",")) first = expression_end(text, first) + 1;
  *value = (TokenRange){first, expression_end(text, first)};
  return value->end <= statement.end;
}

bool statement_find_setting(const LuaText *text, const char *object, const char *key,
                            TokenRange *statement, TokenRange *value) {
  bool found = false;
  for (int token = 0; token < text->count; token = token_skip(text, token)) {
    TokenRange around, given;
    if (!token_is(text, token, object) || token_is(text, token - 1, ".") ||
        !token_is(text, token + 1, ".") || (key && !token_is(text, token + 2, key)) ||
        !token_is(text, token + 3, ", =") || !statement_around(text, token, &around) ||
        !find_value(text, around, token, &given))
      continue;
    *statement = around;
    *value = given;
    found = true;
  }
  return found;
}
