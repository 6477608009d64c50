// The kept values on their way from one script to the next: all of them as a load begins, and once
// it has ended, what the old script changed meanwhile. With many values, that part arrives a few
// frames late rather than hold one up.
#pragma once

#include <stdatomic.h>

#include "platform/job.h"
#include "runtime/kept/capture.h"

// A zeroed one hands nothing over. It must stay in place.
typedef struct {
  bool active;
  KeptPart part;
  bool may_copy;
  bool retains; // `first` and `changes` stay after the merge, for the caller to take
  Capture first, latest;
  CaptureOutcome outcome; // of the first, once it is received

  bool has_changes_due;
  Job *job;
  atomic_bool compared;
  bool failed;
  Bytes changes;
} Handover;

// `part` is KEPT_FOR_SAVE or KEPT_FOR_RESTART.
void handover_begin(Handover *handover, Script *old, KeptPart part, bool may_copy);

// On the loading thread: waits for ScriptSetup.kept. NULL at a failure, which would lose them all.
const Bytes *handover_receive(Handover *handover, Error *error);

// Call when the old script has run for the last time.
void handover_catch_up(Handover *handover, Script *old);

// Gives the new script the changes, if they are due, and have been found or it `waits`. `changed`
// is set if there were any.
bool handover_merge(Handover *handover, Script *script, bool waits, bool *changed, Error *error);

void handover_free(Handover *handover);
