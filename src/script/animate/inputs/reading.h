// Fills one input's columns from Lua, with none of the user's code.
#pragma once

#include "script/animate/inputs/input.h"

// Its parent has been read. False if memory runs out.
bool input_read(lua_State *L, Inputs *inputs, int index);

// Where the registry has the __index that gives hints about undefined globals.
#define GLOBALS_INDEX "mooncube.animate.globals_index"
