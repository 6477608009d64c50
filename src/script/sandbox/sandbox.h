// Lua's standard library, less what reaches outside, with nothing that can outlast the time limit
// or differ from run to run.
#pragma once

#include "script/vm.h"

// Sets the standard globals.
void sandbox_open(lua_State *L);

// Calls the __gc of the tables that have been collected. Only for the VM's hook.
void finalizers_run(lua_State *L);

// Each of these mends the library table on top of the stack.
void finalizers_open(lua_State *L);
