#include "base/map.h"

static size_t home_of(const Map *map, uint64_t key) {
  return (size_t)((key * 0x9E3779B97F4A7C15U) >> 32) & (map->capacity - 1);
}

// The entry that holds `key`, or else the unused one where it belongs.
static MapEntry *find(const Map *map, uint64_t key) {
  size_t i = home_of(map, key);
  while (map->entries[i].value && map->entries[i].key != key) i = (i + 1) & (map->capacity - 1);
  return &map->entries[i];
}

static bool grow(Budget *budget, Map *map) {
  Map larger = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 16};
  larger.entries = memory_zeroed(budget, larger.capacity * sizeof(MapEntry));
  if (!larger.entries) return false;
  for (size_t i = 0; i < map->capacity; i++)
    if (map->entries[i].value) *find(&larger, map->entries[i].key) = map->entries[i];
  map_free(map);
  *map = larger;
  return true;
}

void *map_get(const Map *map, uint64_t key) { return map->count ? find(map, key)->value : NULL; }

bool map_put(Budget *budget, Map *map, uint64_t key, void *value) {
  if (!map_get(map, key)) {
    if (map->count >= map->capacity / 2 && !grow(budget, map)) return false;
    map->count++;
  }
  *find(map, key) = (MapEntry){key, value};
  return true;
}

void map_remove(Map *map, uint64_t key) {
  if (!map_get(map, key)) return;
  size_t mask = map->capacity - 1, hole = (size_t)(find(map, key) - map->entries);
  // Later entries of the same run move back, so that no search stops early at the hole.
  for (size_t i = (hole + 1) & mask; map->entries[i].value; i = (i + 1) & mask) {
    if (((i - home_of(map, map->entries[i].key)) & mask) < ((i - hole) & mask)) continue;
    map->entries[hole] = map->entries[i];
    hole = i;
  }
  map->entries[hole].value = NULL;
  map->count--;
}

void map_sweep(Map *map, bool (*drop)(void *context, void *value), void *context) {
  for (size_t i = 0; i < map->capacity; i++)
    while (map->entries[i].value && drop(context, map->entries[i].value))
      map_remove(map, map->entries[i].key);
}

void map_free(Map *map) {
  memory_free(map->entries);
  *map = (Map){0};
}
