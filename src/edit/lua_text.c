#include "edit/lua_text.h"

#include <limits.h>
#include <string.h>

#include "base/text.h"

// `while` and `for` open their blocks with `do`.
static const char OPENERS[] = "( [ { function do if repeat", CLOSERS[] = ") ] } end until";

static bool is_one_of(LuaToken token, const char *words) {
  return (token.kind == TOKEN_SYMBOL || token.kind == TOKEN_KEYWORD) && lua_token_is(token, words);
}

bool lua_text_read(LuaText *text, const char *bytes, size_t size) {
  *text = (LuaText){0};
  if (size >= INT_MAX || !bytes_append(NULL, &text->bytes, bytes, size)) return false;
  int open = NO_TOKEN;
  for (LuaToken token = lua_token_first(text->bytes.items); token.kind;
       token = lua_token_after(token)) {
    int index = text->count;
    if (!array_push(NULL, &text->tokens, (NestedToken){token, index, open})) return false;
    NestedToken *tokens = text->tokens.items;
    text->count++;
    if (is_one_of(token, OPENERS)) open = index;
    if (open == NO_TOKEN || !is_one_of(token, CLOSERS)) continue;
    tokens[open].partner = index;
    tokens[index].partner = open;
    open = tokens[index].parent = tokens[open].parent;
  }
  return true;
}

void lua_text_free(LuaText *text) {
  array_free(&text->bytes);
  array_free(&text->tokens);
}

static bool exists(const LuaText *text, int token) { return token >= 0 && token < text->count; }

LuaToken token_at(const LuaText *text, int token) {
  if (exists(text, token)) return text->tokens.items[token].token;
  return (LuaToken){.start = text->bytes.items + text->bytes.count};
}

size_t token_start(const LuaText *text, int token) {
  return (size_t)(token_at(text, token).start - text->bytes.items);
}

size_t token_end(const LuaText *text, int token) {
  return token_start(text, token) + token_at(text, token).size;
}

int token_partner(const LuaText *text, int token) {
  return exists(text, token) ? text->tokens.items[token].partner : token;
}

int token_parent(const LuaText *text, int token) {
  return exists(text, token) ? text->tokens.items[token].parent : NO_TOKEN;
}

int token_skip(const LuaText *text, int token) {
  int partner = token_partner(text, token);
  return (partner > token ? partner : token) + 1;
}

bool token_ends_value(const LuaText *text, int token) {
  LuaToken last = token_at(text, token);
  return last.kind == TOKEN_NAME || lua_token_is_literal(last) ||
         lua_token_is(last, ") ] } ... nil true false end");
}

static bool ends_expression(const LuaText *text, int token) {
  LuaToken next = token_at(text, token);
  if (next.kind == TOKEN_END || is_one_of(next, ", ; = :: ) ] }")) return true;
  bool is_word = next.kind == TOKEN_NAME || next.kind == TOKEN_KEYWORD;
  return is_word && token_ends_value(text, token - 1) && !lua_token_is(next, "and or");
}

int expression_end(const LuaText *text, int token) {
  do token = token_skip(text, token);
  while (!ends_expression(text, token));
  return token;
}

static bool is_break(char byte) { return byte == '\n' || byte == '\r'; }

size_t lua_text_line_start(const LuaText *text, size_t at) {
  size_t first = text_bom_size(text->bytes.items, text->bytes.count);
  while (at > first && !is_break(text->bytes.items[at - 1])) at--;
  return at;
}

size_t lua_text_line_end(const LuaText *text, size_t at) {
  while (at < text->bytes.count && !is_break(text->bytes.items[at])) at++;
  return at;
}

const char *lua_text_line_break(const LuaText *text) {
  const char *first = text->bytes.items + lua_text_line_end(text, 0);
  if (*first != '\r') return "\n";
  return first[1] == '\n' ? "\r\n" : "\r";
}

bool token_starts_line(const LuaText *text, int token) {
  size_t start = token_start(text, token), line = lua_text_line_start(text, start);
  return line + strspn(text->bytes.items + line, " \t") >= start;
}
