// Runs a program on a crowd, a block at a time, on as many cores as pay.
#pragma once

#include "script/animate/translate/translate.h"

typedef struct {
  Breach breach;
  SourceLine source;
} Obstacle;

// What is left to do for a block, on the script's own thread.
typedef struct {
  Obstacle obstacle; // with one, nothing was stored, and the block is for the loop
  Traits left;       // by crowd_store
  bool has_deferred; // results, for those traits and for the data
  bool is_pending;   // nothing was stored: it has yet to run, or lacked room to defer its results
} Outcome;

// Set the first five, and zero the rest.
typedef struct {
  Compiled *compiled;
  const Inputs *inputs;
  Crowd *crowd;
  const Kernels *kernels;
  const double *clocks;
  ARRAY(Outcome) outcomes;
  ARRAY(double) deferred; // for each block, a column for each result that differs by child
  ARRAY(double) columns;  // for each core
} Runner;

// Works out what all children share. An obstacle here is every child's.
Obstacle runner_begin_frame(Runner *runner);
// Fills in the outcomes. False, with nothing changed, if memory runs out. It raises if time does.
bool runner_run(lua_State *L, Runner *runner);
// Fills in a column for each of the program's results, for a block that has deferred them.
void runner_deferred_results(const Runner *runner, size_t block, Column *results);
void runner_free(Runner *runner);

enum { MOST_RESULTS = RESULT_DATA + MOST_DATA_KEYS * RESULTS_PER_KEY };
