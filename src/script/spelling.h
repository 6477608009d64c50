// Finds what a script meant among the names in its own tables. None of it runs Lua code.
#pragma once

#include "base/suggest.h"
#include "script/vm.h"

// Of the table's other keys, the one most like `typed`: the same on every run, though their order
// is not. It lasts while the table has that key.
Suggestion spelling_nearest_key(lua_State *L, int table, const char *typed);

// If the error is Lua's own about a global, adds what the script probably meant.
void spelling_explain_global(lua_State *L, Error *error);
