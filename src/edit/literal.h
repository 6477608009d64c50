// Numbers and short strings as they are written in a script.
#pragma once

#include "edit/lua_text.h"
#include "edit/splice.h"

typedef struct {
  int first, last; // tokens: a minus that is its sign is the first
  double value;
} NumberLiteral;

// False unless the token is a finite number.
bool literal_read_number(const LuaText *text, int token, NumberLiteral *literal);

// Whether it is compared, counts a loop, is an index or bounds a random choice, and so says what
// runs rather than how much.
bool literal_steers(const LuaText *text, NumberLiteral literal);

// Whether it is all that follows `key =`. With NULL, any name will do.
bool literal_is_value_of(const LuaText *text, NumberLiteral literal, const char *key);

ByteRange literal_range(const LuaText *text, NumberLiteral literal);
// A negative one turns the + or - before it round, where that means the same.
void literal_write_number(const LuaText *text, NumberLiteral literal, double value,
                          Splices *splices);

// The number with the fewest decimals that is within `tolerance`.
double number_shortest(double value, double tolerance);

typedef struct {
  char text[32];
} NumberText;

NumberText number_text(double value);

// What is between the quotes. False for any other token, and if it has escapes or does not fit.
bool literal_read_string(const LuaText *text, int token, char *content, size_t capacity);
// Keeps the quotes. False if `content` would need escapes.
bool literal_write_string(const LuaText *text, int token, const char *content, Splices *splices);
