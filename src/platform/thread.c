#include "platform/thread.h"

#include <pthread.h>

#include "base/memory.h"
#include "platform/cause.h"

// Lua nests 200 C calls, and ours hold paths and errors, which a sanitizer pads further. Only the
// part that is used takes memory.
#define STACK_SIZE (64 * MEBIBYTE)

struct Thread {
  pthread_t handle;
  void (*run)(void *context);
  void *context;
};

static void *enter(void *argument) {
  Thread *thread = argument;
  thread->run(thread->context);
  return NULL;
}

Thread *thread_start(void (*run)(void *context), void *context, Error *error) {
  Thread *thread = memory_copy(NULL, &(Thread){.run = run, .context = context}, sizeof *thread);
  if (!thread) {
    budget_exceeded(NULL, error);
    return NULL;
  }
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_SIZE);
  int cause = pthread_create(&thread->handle, &attributes, enter, thread);
  pthread_attr_destroy(&attributes);
  if (!cause) return thread;
  memory_free(thread);
  error_set(error, FAULT_SYSTEM, "cannot start a thread: %s", cause_of(cause).text);
  return NULL;
}

void thread_join(Thread *thread) {
  if (thread) pthread_join(thread->handle, NULL);
  memory_free(thread);
}
