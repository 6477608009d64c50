// Decides that a script has run too long, or that its work is no longer wanted. The stopping itself
// is in script/vm/stop_hook.h.
#pragma once

#include <stdatomic.h>

#include "platform/signal_timer.h"
#include "script/script.h"

typedef enum { WORK_TOP_LEVEL, WORK_FRAME } Work;

// Asked while a script keeps its thread busy, with how long it has done so. True stops the script.
typedef struct {
  bool (*wanted)(void *context, double seconds);
  void *context;
} Interruption;

// It must stay in place while a script runs.
typedef struct {
  double timeout;            // seconds for the top level
  bool polled;               // the script asks by itself, so that no signal is needed
  Interruption interruption; // optional
  atomic_bool cancelled;     // any thread may set it
  bool interrupted;          // the script was stopped through no fault of its own
  // Starting the timer costs more than a small frame does, so it may run on from one to the next.
  // Clear this and call time_limit_end before leaving the thread.
  bool keeps_timer;

  SignalTimer timer;
  Work work;
  double began, checked_at;
} TimeLimit;

// Between these two, `script` may run on the calling thread for as long as that work is allowed.
bool time_limit_begin(TimeLimit *limit, Script *script, Work work, Error *error);
void time_limit_end(TimeLimit *limit);

// Host.should_stop.
bool time_limit_is_reached(TimeLimit *limit, Error *reason);
