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
} Draft;

// Good until the next call.
Splices *draft_splices(Draft *draft, size_t file);
bool draft_changes(const Draft *draft, size_t file);
bool draft_is_empty(const Draft *draft);

// Fills the empty `text`. False if the splices overlap, or memory ran out.
bool draft_text(Draft *draft, const ScriptFiles *files, size_t file, Bytes *text);

// The same for drafts that were made in the same way.
uint64_t draft_hash(const Draft *draft);

void draft_add(Draft *draft, const Draft *more);
void draft_free(Draft *draft);
