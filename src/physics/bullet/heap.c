#include "physics/bullet/heap.h"

#include <setjmp.h>
#include <stdalign.h>

enum { POLL_INTERVAL = 1024 };

struct HeapBlock {
  alignas(max_align_t) HeapBlock *next;
  HeapBlock **link; // that points to this one
};

// Bullet has one allocator for all worlds, and tells it of none.
static _Thread_local Heap *current;

bool heap_run(Heap *heap, void (*work)(void *context), void *context, Error *error) {
  jmp_buf exit;
  heap->exit = &exit;
  if (!heap->is_broken) {
    current = heap;
    if (!setjmp(exit)) work(context);
  }
  current = NULL;
  heap->exit = NULL;
  if (heap->is_broken) *error = heap->failure;
  return !heap->is_broken;
}

static _Noreturn void leave(Heap *heap) {
  heap->is_broken = true;
  longjmp(*(jmp_buf *)heap->exit, 1);
}

void heap_require(bool has_memory) {
  if (has_memory) return;
  budget_exceeded(current->budget, &current->failure);
  leave(current);
}

void heap_poll(void) {
  Heap *heap = current;
  if (++heap->polls % POLL_INTERVAL) return;
  bool must_stop = heap->host->should_stop(heap->host->context, &heap->failure);
  current = heap; // a page may have run another world meanwhile
  if (must_stop) leave(heap);
}

void *heap_allocate(size_t size) {
  heap_poll();
  HeapBlock *block =
      size < PTRDIFF_MAX ? memory_zeroed(current->budget, sizeof *block + size) : NULL;
  heap_require(block);
  *block = (HeapBlock){current->blocks, &current->blocks};
  if (block->next) block->next->link = &block->next;
  current->blocks = block;
  return block + 1;
}

void heap_free(void *bytes) {
  if (!bytes) return;
  HeapBlock *block = (HeapBlock *)bytes - 1;
  *block->link = block->next;
  if (block->next) block->next->link = block->link;
  memory_free(block);
}

void heap_free_all(Heap *heap) {
  for (HeapBlock *block = heap->blocks, *next; block; block = next) {
    next = block->next;
    memory_free(block);
  }
  heap->blocks = NULL;
}
