// Lua's standard library, less what reaches outside, with nothing that can outlast the time limit
// or differ from run to run.
#pragma once

#include "script/vm.h"

// Sets the standard globals, all but those of modules_open.
void sandbox_open(lua_State *L);
// Sets `require` and `package`. They are embedded Lua, so they come after builtin_open.
void modules_open(lua_State *L);

// Calls the __gc of the tables that have been collected. Only for the VM's hook.
void finalizers_run(lua_State *L);

// Each of these puts its functions into the table on top of the stack.
void coroutines_open(lua_State *L); // coroutine
void files_open(lua_State *L);      // io
void finalizers_open(lua_State *L); // _G
void loading_open(lua_State *L);    // _G
void printing_open(lua_State *L);   // _G
void pairs_open(lua_State *L);      // _G
void strings_open(lua_State *L);    // string
void tables_open(lua_State *L);     // table

// Prints the arguments from `first` on, as io.write does.
void printing_write(lua_State *L, int first);

// Pushes a list of the table's keys in the order of `pairs`, and gives their number.
lua_Integer pairs_push_keys(lua_State *L, int table);
// The table's length if its keys are exactly 1, 2, 3 and so on, and otherwise -1.
lua_Integer pairs_sequence_length(lua_State *L, int table);
