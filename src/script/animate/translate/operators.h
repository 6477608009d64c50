// Lua's operators, on any values.
#pragma once

#include "script/animate/translate/value.h"

// These take Lua's own codes, such as LUA_OPADD and LUA_OPLT. A unary one is given `a` twice.
Value operate(Translator *t, int operator_code, Value a, Value b);
Ref compare(Translator *t, int comparison, Value a, Value b);

Value get_index(Translator *t, Value object, Value key);
void set_index(Translator *t, Value object, Value key, Value value);
Value get_length(Translator *t, Value object);

// Makes a number of a result that is an integer where `is_integer`: one that is not too large for
// that, and is never -0.
Value whole_result(Translator *t, Ref size, Ref is_integer);
// Integers cannot be divided by 0.
void guard_divisor(Translator *t, Ref divisor, Ref is_integer);
// What Lua converts to an integer, for its bitwise operators.
Ref as_integer(Translator *t, Value value);

// What VALUE_METHOD stands for.
typedef enum {
  METHOD_LENGTH,
  METHOD_NORMALIZED,
  METHOD_DOT,
  METHOD_CROSS,
  METHOD_DISTANCE,
  METHOD_MOVE,
  METHOD_NEXT_IN_LIST
} Method;
