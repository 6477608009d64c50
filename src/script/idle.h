// Finds globals that would mean something to another framework and do nothing here, such as a
// `function draw()` that waits to be called. They are legal Lua, so each gets only a notice.
#pragma once

#include "script/vm.h"

// Call it after the top level.
void idle_notice_globals(lua_State *L);
