// The C functions that compile. Each is known by its address, so a script that has replaced one
// gets its own.
#pragma once

#include "script/animate/translate/value.h"

// Call it before any of the user's code has run.
void builtins_open(lua_State *L);

// Of the C function on top of the stack. With its two arguments, that one is for the interpreter.
bool builtin_is_ease(lua_State *L);

// `function` is a method, or the C function on top of the stack, which is popped.
Values builtin_call(Translator *t, Value function, const Values *arguments);
