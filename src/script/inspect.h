// What the editor may learn of a script, beyond the scene that it built.
#pragma once

#include "script/vm/setup.h"

// One of the user's files of Lua, as it was when it ran. It lasts until the script next runs.
typedef struct {
  const char *path;
  uint32_t file; // as in a SourceLine
  const Bytes *text;
} ScriptSource;

// Whether the simulation moves that node, so that it is not where the script starts it.
bool script_simulates(const Script *script, NodeIndex node);

// False past the last.
bool script_source(const Script *script, size_t index, ScriptSource *source);
bool script_source_of(const Script *script, SourceLine line, ScriptSource *source);
