// The values of a script's `keep` and `store`, for the program that runs it. None of this runs the
// user's code or heeds the script's limits, and all of it works after the script has failed.
#pragma once

#include "script/vm/setup.h"

typedef enum {
  // For ScriptSetup.kept, and snapshot_find_changes.
  KEPT_FOR_SAVE,
  KEPT_FOR_RESTART, // only those of `store`
  // Only to tell whether anything has changed since the last time.
  KEPT_FOR_COMPARING,
  // For files, and so for ScriptSetup.stored and .restored. Empty if all are at their defaults.
  KEPT_HELD,    // those of `keep`
  KEPT_STORED,  // those of `store`
  KEPT_BOTH,    // those of `keep` and of `store`
  KEPT_DROPPED, // those of the script before which this one has turned down
} KeptPart;

// Fills the empty `bytes` with a snapshot, on no budget. With FAULT_SCENE, one value cannot be
// carried over, which the error names, but the rest are.
bool kept_save(Script *script, KeptPart part, Bytes *bytes, Error *error);

// Whether saving takes so little time that a frame can wait for it. Asking is always quick. A copy
// of the process may save only after this, or it would make tables that the script knows nothing
// of.
bool kept_is_small(Script *script);

// Whether KEPT_DROPPED may have anything; and the end of that, once it has been saved.
bool kept_has_dropped(Script *script);
void kept_forget_dropped(Script *script);

// Takes in the changes that the script before made after it gave ScriptSetup.kept. Call it once.
bool kept_merge(Script *script, const Bytes *changes, Error *error);
