// Lua's standard library, less what reaches outside, with nothing that can outlast the time limit
// or differ from run to run.
#pragma once

#include "base/path.h"
#include "script/vm/vm.h"

// Sets the standard globals, and opens the embedded Lua.
void sandbox_open(lua_State *L);

// The file that the string at `index` names: beside the user's file that names it, but as it is
// if it starts with "builtin:" or is one of the program's arguments. Raises if it is no path.
void sandbox_path(lua_State *L, int index, Path *path);
// Pushes the bytes of a text file, which come through the host, or else why it cannot be read.
ReadResult sandbox_read(lua_State *L, const char *path);
// Pushes the function of one of the user's files, or else is false and pushes the reason.
bool sandbox_load(lua_State *L, const char *path);

// Pushes a list of the table's keys in the order of `pairs`, and gives their number.
lua_Integer pairs_push_keys(lua_State *L, int table);
// The table's length if its keys are exactly 1, 2, 3 and so on, and otherwise -1.
lua_Integer pairs_sequence_length(lua_State *L, int table);

// The rest is for this folder. First, what replaces the standard functions.
extern const luaL_Reg COROUTINE_FUNCTIONS[], LOADING_FUNCTIONS[], STRING_FUNCTIONS[],
    TABLE_FUNCTIONS[];
int io_open_library(lua_State *L);

// Each sets its globals.
void finalizers_open(lua_State *L);
void pairs_open(lua_State *L);
void printing_open(lua_State *L);
void require_open(lua_State *L);
// Changes the os library, which is on top of the stack.
void clocks_open(lua_State *L);

// Whether the key at index `first` comes before that at `second`.
bool pairs_key_before(lua_State *L, int first, int second);

// Prints the arguments from `first` on, as io.write does.
void printing_write(lua_State *L, int first);

// Whether item `a` must come before item `b`. It may raise.
typedef bool SortingBefore(lua_State *L, const void *context, uint32_t a, uint32_t b);

// How many numbers sorting_order needs room for.
#define SORTING_ROOM(count) ((uint64_t)(count) + (uint64_t)(count) / 2)

// Starts `order` with the numbers from 0 to `count` - 1, sorted.
void sorting_order(lua_State *L, uint32_t *order, uint32_t count, SortingBefore *before,
                   const void *context);
