// Whole statements: finding, copying, removing and adding them.
#pragma once

#include "edit/lua_text.h"
#include "edit/splice.h"

// In tokens.
typedef struct {
  int first, end;
} TokenRange;

// The call or assignment that the token is part of. False in a `return` or the head of a block.
bool statement_around(const LuaText *text, int token, TokenRange *statement);

// The token of its `=`, or NO_TOKEN.
int statement_equals(const LuaText *text, TokenRange statement);

// A token elsewhere that uses a variable which the statement sets, or NO_TOKEN.
int statement_find_use(const LuaText *text, TokenRange statement);

// One that has its lines to itself takes them along, but for a comment, which stays.
void statement_remove(const LuaText *text, TokenRange statement, Splices *splices);

// `code` gets a line of its own if the statement has.
void statement_add_after(const LuaText *text, TokenRange statement, const char *code,
                         Splices *splices);
void statement_copy(const LuaText *text, TokenRange statement, Splices *splices);
// On a line of its own at the end of the file, or before its last `return`.
void statement_add_last(const LuaText *text, const char *code, Splices *splices);

// The last statement outside any block that sets `object.key`, and the value that it gives it. With
// no `key`, any will do.
bool statement_find_setting(const LuaText *text, const char *object, const char *key,
                            TokenRange *statement, TokenRange *value);
