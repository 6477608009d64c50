#include "runtime/time_limit.h"

#include "platform/clock.h"
#include "platform/process.h"

static const double CHECK_INTERVAL = 0.01;
static const double FRAME_SHARE = 0.2; // of the timeout

static void check_soon(void *script) { script_check_limit_soon(script); }

bool time_limit_begin(TimeLimit *limit, Script *script, Work work, Error *error) {
  limit->work = work;
  limit->began = limit->checked_at = clock_now();
  return limit->polled || limit->timer.tick ||
         signal_timer_start(&limit->timer, CHECK_INTERVAL, check_soon, script, error);
}

void time_limit_end(TimeLimit *limit) {
  if (!limit->keeps_timer) signal_timer_stop(&limit->timer);
}

// A script that polls asks far more often than this is worth.
static bool wants_interruption(TimeLimit *limit, double now) {
  if (now - limit->checked_at < CHECK_INTERVAL) return false;
  limit->checked_at = now;
  fflush(stdout); // a script that is stuck reaches no end of a frame, and its output says where
  Interruption interruption = limit->interruption;
  return interruption.wanted && interruption.wanted(interruption.context, now - limit->began);
}

bool time_limit_is_reached(TimeLimit *limit, Error *reason) {
  double now = clock_now();
  limit->interrupted |= limit->cancelled || process_quit_signal() || wants_interruption(limit, now);
  if (limit->interrupted) {
    error_set(reason, FAULT_SCENE, "the script was interrupted here");
    return true;
  }
  bool top_level = limit->work == WORK_TOP_LEVEL;
  double allowed = limit->timeout * (top_level ? 1 : FRAME_SHARE);
  if (now - limit->began <= allowed) return false;
  error_set(reason, FAULT_SCENE,
            "timeout: %s ran for more than %g s, so this may be an endless loop%s",
            top_level ? "the script" : "one frame's handlers", allowed, SEE_OPTION("--timeout"));
  reason->is_timeout = true;
  return true;
}
