// The files that a script names, and their bytes, which come through the host.
#pragma once

#include "base/path.h"
#include "script/vm.h"

// The file that the string at `index` names: beside the user's file that names it, but as it is
// if it starts with "builtin:" or is one of the program's arguments. Raises if it is no path.
void disk_path(lua_State *L, int index, Path *path);

// Pushes the bytes of a text file, or else why it cannot be read.
ReadResult disk_read(lua_State *L, const char *path);
