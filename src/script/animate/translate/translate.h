// The compiler as a whole: from the function in `inputs` to a program and what to do with its
// results.
#pragma once

#include "script/animate/graph/program.h"
#include "script/animate/translate/value.h"

// The program's results are each Trait, then where the colour is set, and then a type and three
// numbers for each key of the data.
enum { RESULT_COLORED = TRAIT_COUNT, RESULT_DATA, RESULTS_PER_KEY = 4 };

// A zeroed one is empty.
typedef struct {
  Program program; // after a refusal it has only the guards that say when to try again
  Refusal refusal;
  Traits traits; // that it sets
  ARRAY(TableKey) data_keys;
  SourceLine source;  // of the call of `animate`, for want of a better one
  Translator working; // here, so that it is freed even if Lua raises
} Compiled;

// Replaces what `compiled` had. `inputs` has none yet.
void translate(lua_State *L, Compiled *compiled, Inputs *inputs, const Kernels *kernels,
               const double clocks[CLOCK_COUNT]);
void compiled_free(Compiled *compiled);
