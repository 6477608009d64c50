#include "base/memory.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  alignas(max_align_t) Budget *budget;
  size_t size; // with this header
} Header;

size_t budget_left(const Budget *budget) {
  if (!budget) return SIZE_MAX;
  return budget->used < budget->limit ? budget->limit - budget->used : 0;
}

bool budget_charge(Budget *budget, size_t size) {
  if (size > budget_left(budget)) return false;
  if (budget) budget->used += size;
  return true;
}

void budget_refund(Budget *budget, size_t size) {
  if (budget) budget->used -= size;
}

bool budget_exceeded(const Budget *budget, Error *error) {
  if (!budget) return error_set(error, FAULT_SYSTEM, "out of memory");
  return error_set(error, FAULT_SCENE, "out of memory: a script and its scene may hold %zu MiB%s",
                   budget->limit / MEBIBYTE, SEE_OPTION("--memory"));
}

void *memory_resize(Budget *budget, void *block, size_t size) {
  if (size > PTRDIFF_MAX - sizeof(Header)) return NULL;
  Header *header = block ? (Header *)block - 1 : NULL;
  size_t before = header ? header->size : 0, after = size + sizeof(Header);
  size_t growth = after > before ? after - before : 0;
  if (!budget_charge(budget, growth)) return NULL;
  header = realloc(header, after);
  if (!header) {
    budget_refund(budget, growth);
    return NULL;
  }
  budget_refund(budget, before + growth - after);
  *header = (Header){budget, after};
  return header + 1;
}

void *memory_zeroed(Budget *budget, size_t size) {
  void *block = memory_resize(budget, NULL, size);
  return block ? memset(block, 0, size) : NULL;
}

void *memory_require(Budget *budget, size_t size, Error *error) {
  void *block = memory_zeroed(budget, size);
  if (!block) budget_exceeded(budget, error);
  return block;
}

void *memory_copy(Budget *budget, const void *bytes, size_t size) {
  void *block = memory_resize(budget, NULL, size);
  return block && size ? memcpy(block, bytes, size) : block;
}

char *memory_copy_text(Budget *budget, const char *text) {
  return memory_copy(budget, text, strlen(text) + 1);
}

void memory_free(void *block) {
  if (!block) return;
  Header *header = (Header *)block - 1;
  budget_refund(header->budget, header->size);
  free(header);
}
