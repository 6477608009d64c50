#include "runtime/editing/search/solve.h"

enum { MOST_ROUNDS = 10, MOST_HALVINGS = 4 };

// In tolerances, and without the parts that have no goal.
static vec3s weighed(const Problem *problem, vec3s vector) {
  for (int i = 0; i < 3; i++)
    vector.raw[i] = problem->parts >> i & 1 ? vector.raw[i] / problem->tolerance.raw[i] : 0;
  return vector;
}

// What is left of `vector` beside the first `count` columns, and how much of each it holds.
static vec3s project_out(const vec3s *columns, int count, vec3s vector, double amounts[3]) {
  vec3s bases[3];
  double shares[3][3] = {{0}};
  for (int k = 0; k <= count; k++) {
    vec3s rest = k < count ? columns[k] : vector;
    for (int i = 0; i < k; i++) {
      float square = glms_vec3_norm2(bases[i]);
      float share = square > 0 ? glms_vec3_dot(rest, bases[i]) / square : 0;
      *(k < count ? &shares[k][i] : &amounts[i]) = share;
      rest = glms_vec3_muladds(bases[i], -share, rest);
    }
    if (k == count)
      vector = rest;
    else
      bases[k] = rest;
  }
  for (int k = count - 1; k >= 0; k--)
    for (int i = 0; i < k; i++) amounts[i] -= amounts[k] * shares[k][i];
  return vector;
}

bool problem_gains_by(const Problem *problem, const Candidate *candidate) {
  vec3s columns[3], own = weighed(problem, candidate->slope);
  for (int k = 0; k < problem->count; k++) {
    const Candidate *chosen = &problem->candidates[k];
    if (editable_shares_place(&chosen->editable, &candidate->editable) &&
        (chosen->editable.kind != candidate->editable.kind || chosen->part == candidate->part))
      return false;
    columns[k] = weighed(problem, chosen->slope);
  }
  double amounts[3];
  return problem->count < 3 && vector_length(project_out(columns, problem->count, own, amounts)) >
                                   0.03F * vector_length(own);
}

typedef struct {
  const Problem *problem;
  const Editables *editables;
  double values[3]; // of the candidates
  vec3s columns[3]; // what each does there
  const TrialOutcome *outcome;
} Solving;

// Candidates that are parts of one editable are written as one.
static void write_values(const Solving *solving, const double values[3], Patch *patch) {
  const Problem *problem = solving->problem;
  for (int k = 0; k < problem->count; k++) {
    const Editable *editable = &problem->candidates[k].editable;
    double parts[3] = {editable->parts[0], editable->parts[1], editable->parts[2]};
    bool is_first = true;
    for (int i = 0; i < problem->count; i++) {
      if (!editable_shares_place(editable, &problem->candidates[i].editable)) continue;
      parts[problem->candidates[i].part] = values[i];
      is_first &= i >= k;
    }
    if (is_first) editable_write(solving->editables, editable, parts, patch);
  }
}

// NULL if the scene would not be the same one.
static const TrialOutcome *try_values(const Solving *solving, const double values[3]) {
  Patch patch = {0};
  write_values(solving, values, &patch);
  const TrialOutcome *outcome = trial_of(solving->editables->trials, &patch, TRIAL_ONCE);
  patch_free(&patch);
  return trial_keeps_nodes(solving->editables->trials, outcome) ? outcome : NULL;
}

static vec3s miss_of(const Solving *solving, const TrialOutcome *outcome) {
  vec3s reached = outcome->properties.of[solving->editables->property];
  return weighed(solving->problem, glms_vec3_sub(solving->problem->goal, reached));
}

// How far a candidate may be off, given that the others may be too.
static double leeway_of(const Solving *solving, int candidate) {
  double leeway = INFINITY;
  for (int part = 0; part < 3; part++) {
    int sharers = 0;
    for (int k = 0; k < solving->problem->count; k++) sharers += solving->columns[k].raw[part] != 0;
    float slope = fabsf(solving->columns[candidate].raw[part]);
    if (slope > 0) leeway = fmin(leeway, 1.0 / slope / sharers);
  }
  bool is_in_bytes = solving->editables->property == PROPERTY_COLOR &&
                     solving->problem->candidates[candidate].editable.kind != EDITABLE_NUMBER;
  return isfinite(leeway) && !is_in_bytes ? leeway : 0;
}

// False if no part of the step leads nearer.
static bool take_step(Solving *solving, const double steps[3]) {
  float before = vector_length(miss_of(solving, solving->outcome));
  for (int halvings = 0; halvings <= MOST_HALVINGS; halvings++) {
    double values[3] = {0};
    for (int k = 0; k < solving->problem->count; k++) {
      double step = ldexp(steps[k], -halvings), leeway = leeway_of(solving, k);
      values[k] = fabs(step) <= leeway ? solving->values[k]
                                       : number_shortest(solving->values[k] + step, leeway);
    }
    const TrialOutcome *outcome = try_values(solving, values);
    if (!outcome || !(vector_length(miss_of(solving, outcome)) < before)) continue;
    solving->outcome = outcome;
    for (int k = 0; k < 3; k++) solving->values[k] = values[k];
    return true;
  }
  return false;
}

static void measure_columns(Solving *solving) {
  for (int k = 0; k < solving->problem->count; k++) {
    double values[3] = {solving->values[0], solving->values[1], solving->values[2]};
    values[k] = editable_nudge(&solving->problem->candidates[k].editable, values[k]);
    const TrialOutcome *outcome = try_values(solving, values);
    if (!outcome) continue;
    vec3s moved = glms_vec3_sub(miss_of(solving, solving->outcome), miss_of(solving, outcome));
    solving->columns[k] = glms_vec3_divs(moved, (float)(values[k] - solving->values[k]));
  }
}

static Solved iterate(Solving *solving) {
  const Problem *problem = solving->problem;
  const float within = 1.05F; // tolerances, with room for the rounding of floats
  for (int round = 0; round < MOST_ROUNDS; round++) {
    vec3s miss = miss_of(solving, solving->outcome);
    if (glms_vec3_norm_inf(miss) <= within) return SOLVED;
    if (round > 0) measure_columns(solving);
    double steps[3] = {0};
    vec3s beyond_reach = project_out(solving->columns, problem->count, miss, steps);
    bool has_few_candidates = problem->count < __builtin_popcount(problem->parts);
    if (has_few_candidates && glms_vec3_norm_inf(glms_vec3_sub(miss, beyond_reach)) <= within)
      return SOLVED_NEAREST;
    if (!take_step(solving, steps))
      return has_few_candidates && round > 0 ? SOLVED_NEAREST : UNSOLVED;
  }
  return UNSOLVED;
}

Solved problem_solve(const Problem *problem, const Editables *editables, Patch *patch,
                     const TrialOutcome **outcome) {
  Solving solving = {
      .problem = problem, .editables = editables, .outcome = trial_unchanged(editables->trials)};
  for (int k = 0; k < problem->count; k++) {
    const Candidate *candidate = &problem->candidates[k];
    solving.values[k] = candidate->editable.parts[candidate->part];
    solving.columns[k] = weighed(problem, candidate->slope);
  }
  Solved solved = iterate(&solving);
  if (solved != UNSOLVED) write_values(&solving, solving.values, patch);
  *outcome = solving.outcome;
  return solved;
}
