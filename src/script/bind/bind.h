// The API that scripts see, as the rest of the script layer meets it.
#pragma once

#include <stdbool.h>

#include <lua.h>

// Defines the API's globals. Call it once, in protected mode, after the standard libraries are
// open.
void bind_open(lua_State *L);

// Calls the on_update handlers, at the scene's time. Raises what they raise.
void bind_run_updates(lua_State *L, double dt);
bool bind_has_updates(lua_State *L);

// Brings each material in line with the table that it was given as its `uniforms`.
void bind_follow_uniforms(lua_State *L);
