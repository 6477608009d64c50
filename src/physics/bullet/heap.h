// The memory of one Bullet world, and the one way into work that may allocate from it. Bullet
// cannot fail and cannot be stopped, so such work is left by a jump, and the world is never touched
// again but to free its blocks.
#pragma once

#include "base/host.h"

typedef struct HeapBlock HeapBlock;

// Zero all but the first two.
typedef struct {
  Budget *budget;
  const Host *host;
  HeapBlock *blocks;
  void *exit; // of the work in hand
  unsigned polls;
  bool is_broken; // work was left half done
  Error failure;
} Heap;

// False if the heap is broken, by this work or by any before. Calls do not nest.
bool heap_run(Heap *heap, void (*work)(void *context), void *context, Error *error);
// With no destructors.
void heap_free_all(Heap *heap);

// For work, on its own thread. Each may leave it.
void *heap_allocate(size_t size); // zeroed
void heap_poll(void);             // cheap; call it for each small piece of work
void heap_require(bool has_memory);

// At any time.
void heap_free(void *bytes);
