// Threads with stack enough to run a script.
#pragma once

#include "base/error.h"

typedef struct Thread Thread;

Thread *thread_start(void (*run)(void *context), void *context, Error *error);

// Waits for `run` to return, and frees the thread. NULL is fine.
void thread_join(Thread *thread);
