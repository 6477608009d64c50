// The functions of `math`. They follow Lua's lmathlib.c.
#pragma once

#include "script/animate/translate/value.h"

typedef struct {
  const char *name;
  Application *apply;
  int detail;
  int least, most; // arguments. Any other number of them is left to the loop
} Builtin;

extern const Builtin MATH_BUILTINS[]; // ends with {0}
