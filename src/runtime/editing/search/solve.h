// Finds the values of a few candidates that put a property where it is wanted, by Gauss and
// Newton's method. Most scripts are linear in them, and then the first load that it tries is right.
#pragma once

#include "runtime/editing/search/candidates.h"

typedef struct {
  Candidate candidates[3];
  int count;
  unsigned parts; // a bit for each that has a goal; there may be more of those than candidates
  vec3s goal, tolerance;
} Problem;

// Whether it can move the parts that have goals in some way that those chosen cannot.
bool problem_gains_by(const Problem *problem, const Candidate *candidate);

typedef enum { SOLVED, SOLVED_NEAREST, UNSOLVED } Solved;

// Unless UNSOLVED, fills the empty patch, and gives what it was seen to do.
Solved problem_solve(const Problem *problem, const Editables *editables, Patch *patch,
                     const TrialOutcome **outcome);
