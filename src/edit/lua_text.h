// One file of Lua as a list of tokens, with its brackets and blocks matched. A token is named by
// its place in that list. All of edit/ is safe on any text, and right on text that compiles.
#pragma once

#include "base/array.h"
#include "edit/lua_token.h"

enum { NO_TOKEN = -1 };

typedef struct {
  LuaToken token;
  int partner; // the other end of a bracket or a block, or else the token itself
  int parent;  // that opens the innermost one around it, or NO_TOKEN
} NestedToken;

typedef struct {
  Bytes bytes;
  ARRAY(NestedToken) tokens;
  int count; // of the tokens
} LuaText;

// Copies the bytes. False if memory runs out; free it even then.
bool lua_text_read(LuaText *text, const char *bytes, size_t size);
void lua_text_free(LuaText *text);

// Before the first token and after the last, this is an empty one at the end of the text.
LuaToken token_at(const LuaText *text, int token);

static inline bool token_is(const LuaText *text, int token, const char *words) {
  return lua_token_is(token_at(text, token), words);
}

// In bytes: where it starts, and where it is over.
size_t token_start(const LuaText *text, int token);
size_t token_end(const LuaText *text, int token);

int token_partner(const LuaText *text, int token);
int token_parent(const LuaText *text, int token);
// The one that follows it, or follows all that it opens.
int token_skip(const LuaText *text, int token);

// Whether a value may end with it, so that a minus after it is a subtraction.
bool token_ends_value(const LuaText *text, int token);
// The first token past the expression that starts here.
int expression_end(const LuaText *text, int token);

// Around a byte: the start of its line, after any byte order mark, and that line's break.
size_t lua_text_line_start(const LuaText *text, size_t at);
size_t lua_text_line_end(const LuaText *text, size_t at);
// The file's own kind of line break.
const char *lua_text_line_break(const LuaText *text);
bool token_starts_line(const LuaText *text, int token);
