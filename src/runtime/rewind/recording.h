// A step of the live world that is added to a history as it happens.
#pragma once

#include "runtime/rewind/history.h"

// It must stay in place from its beginning to its finish.
typedef struct {
  History *history;
  const StepHooks *callers;
  StepHooks hooks;
  Step step;
  double end;
  Change at_start;
  Entry entry; // that the hooks are filling in
  bool is_idle, failed;
} Recording;

// As step_begin, step_event and step_finish. The history's last segment is the world's.
void recording_begin(Recording *recording, History *history, World *world, double elapsed,
                     const StepHooks *hooks);
void recording_event(Recording *recording, Event event);
StepResult recording_finish(Recording *recording);
