// Names the cause when a file looks right in an editor and still is not Lua.
#pragma once

#include "script/chunk.h"

// True for text that starts as UTF-16 or UTF-32 does.
bool encoding_is_wide(const char *text, size_t size);

// Why the whole file is unfit, or NULL if it is plain text.
const char *encoding_problem(const char *text, size_t size);

// If a look-alike character or another language's syntax caused the error on top of the stack, adds
// which.
void encoding_explain(lua_State *L, const Chunk *chunk);
