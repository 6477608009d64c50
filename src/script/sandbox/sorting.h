// A stable merge sort that the time limit can end. Whatever the comparison answers, it finishes,
// and with a permutation.
#pragma once

#include <stdint.h>

#include "script/vm.h"

// Whether item `a` must come before item `b`. It may raise.
typedef bool SortingBefore(lua_State *L, const void *context, uint32_t a, uint32_t b);

// How many numbers sorting_order needs room for.
#define SORTING_ROOM(count) ((size_t)(count) + (size_t)(count) / 2)

// Starts `order` with the numbers from 0 to `count` - 1, sorted.
void sorting_order(lua_State *L, uint32_t *order, uint32_t count, SortingBefore *before,
                   const void *context);
