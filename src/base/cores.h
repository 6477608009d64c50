// What a script may use of the processor. A zeroed one is a single core with any instructions.
#pragma once

#include <stdbool.h>

enum { MOST_CORES = 64 };

// `core` is 0 for the caller, and differs for each of those that work at the same time.
typedef void CoreWork(void *context, int core);

typedef struct {
  int helpers;     // cores besides the caller's; fewer than MOST_CORES
  int vector_bits; // the widest instructions to use, or 0 for the widest that there are
  // Calls `work`, while up to `helpers` other threads may call it too, and waits for those that
  // did. So each call must go on until no work is left. NULL if there are no helpers.
  void (*share)(int helpers, CoreWork *work, void *context);
  bool shares_little; // even work that is too little to gain by it, so that tests can be small
} Cores;
