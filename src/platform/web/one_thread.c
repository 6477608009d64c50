// A page has no threads, signals or copies of a process, so all work is done by its caller.
#include "platform/cores.h"
#include "platform/job.h"
#include "platform/process.h"
#include "platform/process_copy.h"
#include "platform/signal_timer.h"

bool job_has_threads(void) { return false; }

Cores cores_available(void) { return (Cores){0}; }

Job *job_start(bool on_thread, void (*run)(void *context), void *context) {
  (void)on_thread;
  run(context);
  return NULL;
}

void job_wait(Job *job) { (void)job; }

ProcessCopy *process_copy_start(bool in_copy, void (*fill)(void *context), void *context,
                                Bytes *results, size_t count) {
  (void)in_copy;
  (void)results;
  (void)count;
  fill(context);
  return NULL;
}

bool process_copy_finish(ProcessCopy *copy) { return !copy; }

int process_quit_signal(void) { return 0; }

bool signal_timer_start(SignalTimer *timer, double interval, void (*tick)(void *context),
                        void *context, Error *error) {
  (void)timer;
  (void)interval;
  (void)tick;
  (void)context;
  return error_set(error, FAULT_SYSTEM, "a page has no signals");
}

void signal_timer_stop(SignalTimer *timer) { (void)timer; }
