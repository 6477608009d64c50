// node:animate(body): calls `body` for each child in each frame, as vector code if that gives the
// same, and else in a loop.
#pragma once

#include "script/vm/vm.h"

// Gives `math` the sine and cosine of the vector code.
void animate_replace_math(lua_State *L);

// Adds it to nodes, and `compiled` and `reason` to handlers. Call it once the globals are complete.
void animate_open(lua_State *L);
