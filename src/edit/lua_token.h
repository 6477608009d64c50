// Cuts Lua source into tokens, as Lua does. Text that does not compile gives some tokens too.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
  TOKEN_END,
  TOKEN_NAME,
  TOKEN_KEYWORD,
  TOKEN_NUMBER,
  TOKEN_STRING,
  TOKEN_SYMBOL
} LuaTokenKind;

typedef struct {
  LuaTokenKind kind;
  const char *start;
  size_t size;
  int line, end_line;
} LuaToken;

// `text` ends with a zero byte. A byte order mark and a first line of "#..." are passed over. After
// the end comes the end again.
LuaToken lua_token_first(const char *text);
LuaToken lua_token_after(LuaToken token);

// `words` have a space between them.
bool lua_token_is(LuaToken token, const char *words);

static inline bool lua_token_is_literal(LuaToken token) {
  return token.kind == TOKEN_NUMBER || token.kind == TOKEN_STRING;
}
