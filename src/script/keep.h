// `keep`, whose rules are in lua/keep.lua. script_save_kept and script_merge_kept belong here too.
#pragma once

#include "script/vm.h"

// Sets the global, with the values from the setup. It comes after bind_open.
void keep_open(lua_State *L);

// Raises, at the line of its keep{}, if a value could not be carried over.
void keep_check(lua_State *L);
