// A hash table from 64-bit keys to pointers. A zeroed one is empty.
#pragma once

#include <stdint.h>

#include "base/memory.h"

typedef struct {
  uint64_t key;
  void *value; // NULL in an unused entry
} MapEntry;

typedef struct {
  MapEntry *entries;
  size_t count, capacity;
} Map;

// NULL if the key is absent.
void *map_get(const Map *map, uint64_t key);
// `value` is not NULL. False if memory runs out; replacing a value never fails.
bool map_put(Budget *budget, Map *map, uint64_t key, void *value);
void map_remove(Map *map, uint64_t key);
// Removes each value for which `drop` is true. It may be asked twice about one that stays.
void map_sweep(Map *map, bool (*drop)(void *context, void *value), void *context);
void map_free(Map *map);
