// The scene's files of Lua, and a change to them that may be tried or written.
#pragma once

#include <stdint.h>

#include "edit/lua_text.h"
#include "edit/splice.h"

typedef struct {
  char *path;
  uint32_t number; // as in a SourceLine
  bool is_own;     // and not merely one that the scene may read
  LuaText text;
} ScriptFile;

typedef ARRAY(ScriptFile) ScriptFiles;

// A zeroed one changes nothing.
typedef struct {
  ARRAY(Splices) files; // in the order of the ScriptFiles, as far as any is changed
  Splices lost;         // takes what there was no memory for
} Patch;

// Good until the next call.
Splices *patch_splices(Patch *patch, size_t file);
bool patch_changes(const Patch *patch, size_t file);
bool patch_is_empty(const Patch *patch);

// Fills the empty `text`. False if the splices overlap, or memory ran out.
bool patch_text(Patch *patch, const ScriptFiles *files, size_t file, Bytes *text);

// The same for patchs that were made in the same way.
uint64_t patch_hash(const Patch *patch);

void patch_add(Patch *patch, const Patch *more);
void patch_free(Patch *patch);
