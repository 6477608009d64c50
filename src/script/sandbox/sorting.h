// A stable merge sort that the time limit can end. Whatever the comparison answers, it finishes,
// and with a permutation.
#pragma once

#include <stdint.h>

#include "script/vm.h"

// Whether item `a` must come before item `b`. It may raise.
typedef bool SortingBefore(lua_State *L, const void *context, uint32_t a, uint32_t b);

// Gives the numbers from 0 to `count` - 1 in order, in a userdata that it pushes.
const uint32_t *sorting_order(lua_State *L, uint32_t count, SortingBefore *before,
                              const void *context);
