// Stores the results that only the script's own thread can: in data tables, and wherever a change
// reaches beyond a node's own rows.
#pragma once

#include "script/animate/run/runner.h"

// For each block that has deferred some. It raises only for lack of time or memory.
void deferred_store(lua_State *L, const Runner *runner);
