// Moving, turning, scaling and colouring a node.
#include "runtime/editing/proposals/proposal.h"
#include "runtime/editing/search/solve.h"

static const char *part_name(NodeProperty property, int part) {
  static const char *const AXES[] = {"x", "y", "z"};
  return property == PROPERTY_POSITION ? AXES[part] : PROPERTY_NAMES[property];
}

// Those that the script has changed since it loaded, as a tween does. Wherever a body has
// fallen, a drag says where it is to start.
static unsigned drifted_numbers(Trials *trials) {
  const NodeProperties *then = &trial_unchanged(trials)->properties,
                       *now = &trials->shown.properties;
  unsigned bits = 0;
  for (int i = 0; i < 3 * PROPERTY_COUNT; i++) {
    float first = then->of[i / 3].raw[i % 3], last = now->of[i / 3].raw[i % 3];
    bits |= (unsigned)(fabsf(last - first) > 1e-5F * (1 + fabsf(first))) << i;
  }
  if (!trials->shown.is_simulated) return bits;
  return bits & ~(property_bits(PROPERTY_POSITION, 7) | property_bits(PROPERTY_ROTATION, 7) |
                  property_bits(PROPERTY_ANGLE, 7));
}

void propose_nothing(Proposal *proposal, Trials *trials) {
  proposal->selected = trials->node;
  proposal->scripted = ~0U;
  if (!proposal_finds_node(proposal, trials)) return;
  proposal->scripted = drifted_numbers(trials);
  if (trial_unchanged(trials)->runs_handlers)
    proposal->scripted |= trials_influence(trials)->scripted;
}

static void explain(Proposal *proposal, Trials *trials, NodeProperty property, int part) {
  const Influence *influence = trials_influence(trials);
  const char *name = part_name(property, part);
  SourceLine line = influence->lines[property][part];
  PlaceText place = place_text(trials, line.line ? line : trials->shown.source);
  unsigned bit = property_bits(property, 1U << part);
  if (influence->scripted & bit)
    proposal_refuse(proposal, "%s sets its %s in every frame, so that stays as it is.", place.text,
                    name);
  else if (proposal->scripted & bit)
    proposal_refuse(proposal,
                    "The script has changed its %s since %s set it, so that stays as it is.", name,
                    place.text);
  else
    proposal_refuse(proposal, "No number in the script reaches its %s, which %s sets.", name,
                    place.text);
}

// The one that is `choice` places down the list, of those that add something.
static bool choose_candidate(Problem *problem, const Candidates *candidates, int choice,
                             size_t most_others) {
  for (int i = 0; i < candidates->count; i++) {
    const Candidate *candidate = &candidates->items[(choice + i) % candidates->count];
    if (candidate->others > most_others || !problem_gains_by(problem, candidate)) continue;
    problem->candidates[problem->count++] = *candidate;
    return true;
  }
  return false;
}

// Where a candidate also moves a part that is to stay, as r does in x = r * cos(a), z = r * sin(a),
// another makes up for that if it can.
static void keep_other_parts(Problem *problem, Editables *editables, unsigned scripted) {
  size_t most_others = 0;
  unsigned disturbed = 0;
  for (int k = 0; k < problem->count; k++) {
    if (problem->candidates[k].others > most_others) most_others = problem->candidates[k].others;
    for (int part = 0; part < 3; part++)
      disturbed |= (unsigned)(problem->candidates[k].slope.raw[part] != 0) << part;
  }
  for (int part = 0; part < 3; part++) {
    if (!((disturbed & ~problem->parts & ~scripted) >> part & 1)) continue;
    Problem wider = *problem;
    wider.parts |= 1U << part;
    wider.goal.raw[part] =
        trial_unchanged(editables->trials)->properties.of[editables->property].raw[part];
    Candidates candidates = candidates_find(editables, part, wider.parts, true);
    if (choose_candidate(&wider, &candidates, 0, most_others)) *problem = wider;
  }
}

static Problem pose_problem(Proposal *proposal, Editables *editables, const NodeChange *change,
                            int choice) {
  unsigned wanted = change_parts(change),
           scripted = property_parts(change->property, proposal->scripted);
  vec3s noise = glms_vec3_scale(glms_vec3_abs(change->to), 2e-7F); // floats can do no better
  Problem problem = {.goal = change->to, .tolerance = glms_vec3_maxv(change->tolerance, noise)};
  Candidates candidates[3] = {0};
  bool counted_all = true;
  for (int part = 0; part < 3; part++) {
    if (!(wanted >> part & 1)) continue;
    if (!(scripted >> part & 1))
      candidates[part] = candidates_find(editables, part, wanted, choice > 0);
    if (candidates[part].count == 0) explain(proposal, editables->trials, change->property, part);
    problem.parts |= (unsigned)(candidates[part].count > 0) << part;
    counted_all &= candidates[part].count == 0 || candidates[part].is_complete;
    if (candidates[part].count > proposal->choices) proposal->choices = candidates[part].count;
  }
  if (!counted_all) proposal->choices = 0;
  for (int part = 0; part < 3; part++) {
    if (candidates[part].count == 0 ||
        choose_candidate(&problem, &candidates[part], choice, SIZE_MAX))
      continue;
    candidates[part] =
        candidates_find(editables, part, wanted, true); // its best is taken by another part
    choose_candidate(&problem, &candidates[part], choice, SIZE_MAX);
  }
  keep_other_parts(&problem, editables, scripted);
  return problem;
}

static PlaceText place_of(const Editables *editables, const Editable *editable) {
  SourceLine line = {editables->trials->files.items[editable->file].number,
                     token_at(editable_text(editables, editable), editable->literal.last).line};
  return place_text(editables->trials, line.line ? line : editables->trials->shown.source);
}

// A number that does well for a small step may not get all the way, and then the next has its turn.
static void solve(Proposal *proposal, Editables *editables, const NodeChange *change, int choice) {
  enum { MOST_ATTEMPTS = 4 };
  Problem problem;
  const TrialOutcome *outcome = NULL;
  Solved solved = UNSOLVED;
  for (int attempt = 0; solved == UNSOLVED && attempt < MOST_ATTEMPTS; attempt++) {
    if (attempt > 0 && attempt == proposal->choices) break;
    problem = pose_problem(proposal, editables, change, choice + attempt);
    if (problem.count == 0) return;
    solved = problem_solve(&problem, editables, &proposal->patch, &outcome);
    proposal->choice = proposal->choices ? (choice + attempt) % proposal->choices : 0;
  }
  PlaceText place = place_of(editables, &problem.candidates[0].editable);
  if (solved == UNSOLVED) {
    proposal_refuse(proposal, "No value of the number at %s takes it there.", place.text);
    return;
  }
  if (solved == SOLVED)
    proposal->missed &= ~problem.parts;
  else
    proposal_refuse(proposal, "The number at %s takes it no nearer than this.", place.text);
  for (size_t i = 0; i < outcome->moves.count; i++)
    if (!array_push(NULL, &proposal->moves, outcome->moves.items[i])) break;
}

void propose_change(Proposal *proposal, Trials *trials, const NodeChange *change, int choice) {
  propose_nothing(proposal, trials);
  proposal->missed = change_parts(change);
  if (proposal->message[0] || !proposal->missed) return;
  Editables editables;
  if (editables_find(&editables, trials, change->property))
    solve(proposal, &editables, change, choice);
  else
    proposal_refuse(proposal, "Memory ran out.");
  editables_free(&editables);
}
