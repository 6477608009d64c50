// Turns what Lua raised into an Error that speaks only of the user's files.
#pragma once

#include "script/vm.h"

// Describes the value on top of the dead `thread`, and runs no Lua code to do so.
void failure_describe(lua_State *thread, Error *error);

// The same for the door, after which the value may speak for itself through __tostring. If the
// script was stopped, that is the failure.
void failure_report(Script *script, lua_State *door, Error *error);

// Remembers the calls of the dead `thread` for as long as the value on its top is being raised.
void failure_carry(lua_State *L, lua_State *thread);

// Pushes "file:line: " for the user's line that is running, as Lua's own messages start.
void failure_push_place(lua_State *L);
