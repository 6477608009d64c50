// Calls such as `cube { x = 1 }`, and the fields of their tables.
#pragma once

#include "edit/lua_text.h"
#include "edit/splice.h"

// All are tokens.
typedef struct {
  int first;     // of what is called: the `a` of `a.b:clone()`
  int arguments; // the bracket or the string that follows that
  int table;     // the brace of its only argument, or NO_TOKEN
} LuaCall;

// Whether a call's arguments start at that token.
bool call_read(const LuaText *text, int arguments, LuaCall *call);

// The key's token, or NO_TOKEN.
int call_find_field(const LuaText *text, LuaCall call, const char *key);

// How a file spaces its tables.
typedef struct {
  const char *padding; // inside the braces
  const char *equals;  // with its spaces
  const char *comma;   // likewise
  char quote;
} TableStyle;

// That of the table at this token. With NO_TOKEN, and for what it does not show, the file's.
TableStyle table_style(const LuaText *text, int table);

typedef struct {
  char text[128];
} ValueText;

// "{ 1, 2, 3 }".
ValueText table_of_numbers(TableStyle style, const double *numbers, int count); // of 2 or 3

typedef struct {
  const char *key;
  ValueText value;
  const char *after, *before; // keys that it belongs beside, with spaces between; each may be ""
} NewField;

// It can if it has a table or no arguments. With `wraps`, any one argument will do as well, and
// becomes the first item of a table.
bool call_can_take_fields(const LuaText *text, LuaCall call, bool wraps);
// In the style of their neighbours.
void call_add_fields(const LuaText *text, LuaCall call, const NewField *fields, int count,
                     Splices *splices);
