#include "edit/lua_token.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

static const char KEYWORDS[] = "and break do else elseif end false for function goto if in local "
                               "nil not or repeat return then true until while";

bool lua_token_is(LuaToken token, const char *words) {
  for (const char *word = words; token.size && (word = strchr(word, *token.start)); word++)
    if ((word == words || word[-1] == ' ') && !strncmp(word, token.start, token.size) &&
        (word[token.size] == ' ' || !word[token.size]))
      return true;
  return false;
}

static int count_lines(const char *from, const char *to) {
  int count = 0;
  for (; from < to; from++) count += text_ends_line(from);
  return count;
}

// Past a [[...]] or a [=[...]=], or NULL if none starts here.
static const char *skip_long_bracket(const char *at) {
  if (*at != '[') return NULL;
  size_t level = strspn(at + 1, "=");
  if (at[level + 1] != '[') return NULL;
  for (; *at; at++)
    if (*at == ']' && strspn(at + 1, "=") == level && at[level + 1] == ']') return at + level + 2;
  return at;
}

static const char *skip_blanks(const char *at) {
  for (;;) {
    while (isspace((unsigned char)*at)) at++;
    if (at[0] != '-' || at[1] != '-') return at;
    const char *end = skip_long_bracket(at + 2);
    at = end ? end : at + strcspn(at, "\r\n");
  }
}

static const char *skip_quoted(const char *at) {
  char quote = *at++;
  while (*at && *at != quote) at += at[0] == '\\' && at[1] ? 2 : 1;
  return *at ? at + 1 : at;
}

static bool is_in_name(char letter) { return isalnum((unsigned char)letter) || letter == '_'; }

static const char *skip_number(const char *at) {
  const char *exponents = at[0] == '0' && (at[1] == 'x' || at[1] == 'X') ? "pP" : "eE";
  for (; is_in_name(*at) || *at == '.'; at++)
    at += strchr(exponents, *at) && (at[1] == '+' || at[1] == '-');
  return at;
}

static const char *skip_symbol(const char *at) {
  if (at[0] == '.' && at[1] == '.') return at + 2 + (at[2] == '.');
  return at + 1 + ((strchr("=~<>", *at) && at[1] == '=') || (strchr(":/<>", *at) && at[1] == *at));
}

// Sets the kind, and gives the end.
static const char *read_token(const char *at, LuaTokenKind *kind) {
  *kind = *at ? TOKEN_STRING : TOKEN_END;
  if (!*at) return at;
  if (*at == '"' || *at == '\'') return skip_quoted(at);
  const char *end = skip_long_bracket(at);
  if (end) return end;
  *kind = TOKEN_NUMBER;
  if (isdigit((unsigned char)at[*at == '.'])) return skip_number(at);
  *kind = is_in_name(*at) ? TOKEN_NAME : TOKEN_SYMBOL;
  if (*kind == TOKEN_SYMBOL) return skip_symbol(at);
  while (is_in_name(*at)) at++;
  return at;
}

LuaToken lua_token_after(LuaToken token) {
  const char *from = token.start + token.size;
  LuaToken next = {.start = skip_blanks(from)};
  const char *end = read_token(next.start, &next.kind);
  next.size = (size_t)(end - next.start);
  next.line = token.end_line + count_lines(from, next.start);
  next.end_line = next.line + count_lines(next.start, end);
  if (next.kind == TOKEN_NAME && lua_token_is(next, KEYWORDS)) next.kind = TOKEN_KEYWORD;
  return next;
}

LuaToken lua_token_first(const char *text) {
  text += text_bom_size(text, strlen(text));
  if (*text == '#') text += strcspn(text, "\r\n");
  return lua_token_after((LuaToken){.start = text, .end_line = 1});
}
