// The edits that were written, for undo and redo.
#pragma once

#include <stdint.h>

#include "base/array.h"

typedef struct {
  char *path;
  Bytes before, after;
} FileEdit;

// What one gesture did. A zeroed one did nothing.
typedef struct {
  ARRAY(FileEdit) files;
  uint64_t selected_before, selected_after; // for the caller, which selects by them
} Edit;

void edit_free(Edit *edit);

// A zeroed one is empty.
typedef struct {
  ARRAY(Edit) edits; // oldest first
  size_t done;       // the rest have been undone
} EditHistory;

// Takes over the edit and empties it. Drops those that were undone, and the oldest if there are
// many.
void edit_history_add(EditHistory *history, Edit *edit);
void edit_history_free(EditHistory *history);

typedef enum { REAPPLIED, REAPPLY_CLASHES, REAPPLY_OUT_OF_MEMORY } Reapplied;

// Fills the empty `result` with `current`, changed as `from` was into `to`. It clashes if the lines
// in question are no longer there, or cannot be told from others.
Reapplied edit_reapply(const Bytes *from, const Bytes *to, const Bytes *current, Bytes *result);
