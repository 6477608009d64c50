// Puts edits into the scene's files, whole or not at all.
#pragma once

#include "edit/excerpt.h"
#include "edit/history.h"
#include "runtime/editing/search/trials.h"

// Fills the zeroed edit, and the zeroed excerpt with its new lines. False if memory runs out.
bool edit_from_patch(Edit *edit, Excerpt *excerpt, Patch *patch, const ScriptFiles *files);

// Whether the files of Lua still hold what the world has run.
bool world_is_current(const World *world);

typedef enum {
  WRITE_NEW, // only onto the very text that it was made for
  WRITE_UNDO,
  WRITE_REDO,
} WriteWay;

typedef enum { WRITTEN, WRITE_OUTDATED, WRITE_FAILED } Written;

// Either failure sets `error`. Success sets `hash`, for world_has_text.
Written edit_write(const Project *project, const Edit *edit, WriteWay way, uint64_t *hash,
                   Error *error);
// Whether the world has run what that wrote, and not something that was saved over it.
bool world_has_text(const World *world, uint64_t hash);
