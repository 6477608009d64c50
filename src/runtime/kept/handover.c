#include "runtime/kept/handover.h"

#include "script/keep/snapshot_format.h"

static void capture(const Handover *handover, Capture *into, Script *old) {
  capture_begin(into, old,
                (CaptureRequest){.parts = 1U << handover->part, .may_copy = handover->may_copy});
}

void handover_begin(Handover *handover, Script *old, KeptPart part, bool may_copy) {
  handover->active = true;
  handover->part = part;
  handover->may_copy = may_copy;
  capture(handover, &handover->first, old);
}

const Bytes *handover_receive(Handover *handover, Error *error) {
  if (handover->active) handover->outcome = capture_finish(&handover->first);
  if (!handover->outcome.failed) return &handover->first.parts[handover->part];
  *error = handover->outcome.error;
  return NULL;
}

static void find_changes(void *context) {
  Handover *handover = context;
  handover->failed =
      capture_finish(&handover->latest).failed ||
      !snapshot_find_changes(&handover->first.parts[handover->part],
                             &handover->latest.parts[handover->part], &handover->changes);
  if (!handover->retains) capture_free(&handover->first);
  capture_free(&handover->latest);
  handover->compared = true;
}

void handover_catch_up(Handover *handover, Script *old) {
  if (!handover->active) return;
  capture(handover, &handover->latest, old);
  handover->has_changes_due = true;
  handover->job = job_start(handover->latest.copy, find_changes, handover);
}

bool handover_merge(Handover *handover, Script *script, bool waits, bool *changed, Error *error) {
  if (!handover->has_changes_due || (!handover->compared && !waits)) return true;
  job_wait(handover->job);
  handover->job = NULL;
  handover->has_changes_due = false;
  *changed = handover->changes.count > 0;
  bool done = handover->failed ? budget_exceeded(NULL, error)
                               : kept_merge(script, &handover->changes, error);
  if (!handover->retains) array_free(&handover->changes);
  return done;
}

void handover_free(Handover *handover) {
  job_wait(handover->job);
  handover->job = NULL;
  capture_free(&handover->first);
  capture_free(&handover->latest);
  array_free(&handover->changes);
}
