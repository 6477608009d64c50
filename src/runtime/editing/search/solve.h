// Finds the values of a few knobs that put a property where it is wanted, by Gauss and Newton's
// method. Most scripts are linear in them, and then the first load that it tries is right.
#pragma once

#include "runtime/editing/search/knobs.h"

typedef struct {
  Knob knobs[3];
  int count;
  unsigned parts; // a bit for each that has a goal; there may be more of those than knobs
  vec3s goal, tolerance;
} KnobProblem;

// Whether it can move the parts that have goals in some way that those chosen cannot.
bool problem_gains_by(const KnobProblem *problem, const Knob *knob);

typedef enum { SOLVED, SOLVED_NEAREST, UNSOLVED } Solved;

// Unless UNSOLVED, fills the empty draft, and gives what it was seen to do.
Solved problem_solve(const KnobProblem *problem, const Sites *sites, Draft *draft,
                     const TrialOutcome **outcome);
