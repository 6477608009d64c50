// Moving, turning, scaling and colouring a node.
#include "runtime/editing/proposals/proposal.h"
#include "runtime/editing/search/solve.h"

static const char *part_name(NodeProperty property, int part) {
  static const char *const AXES[] = {"x", "y", "z"};
  return property == PROPERTY_POSITION ? AXES[part] : PROPERTY_NAMES[property];
}

// Those that the script has changed since it loaded, as a tween does.
static unsigned drifted_numbers(Trials *trials) {
  const NodeProperties *then = &trial_unchanged(trials)->properties,
                       *now = &trials->shown.properties;
  unsigned bits = 0;
  for (int i = 0; i < 3 * PROPERTY_COUNT; i++) {
    float first = then->of[i / 3].raw[i % 3], last = now->of[i / 3].raw[i % 3];
    bits |= (unsigned)(fabsf(last - first) > 1e-5F * (1 + fabsf(first))) << i;
  }
  return bits;
}

void propose_nothing(Proposal *proposal, Trials *trials) {
  proposal->selected = trials->node;
  proposal->held = ~0U;
  if (!proposal_finds_node(proposal, trials)) return;
  proposal->held = drifted_numbers(trials);
  if (trial_unchanged(trials)->runs_handlers) proposal->held |= trials_influence(trials)->held;
}

static void explain(Proposal *proposal, Trials *trials, NodeProperty property, int part) {
  const Influence *influence = trials_influence(trials);
  const char *name = part_name(property, part);
  SourceLine line = influence->lines[property][part];
  PlaceText place = place_text(trials, line.line ? line : trials->shown.source);
  unsigned bit = property_bits(property, 1U << part);
  if (influence->held & bit)
    proposal_refuse(proposal, "%s sets its %s in every frame, so that stays as it is.", place.text,
                    name);
  else if (proposal->held & bit)
    proposal_refuse(proposal,
                    "The script has changed its %s since %s set it, so that stays as it is.", name,
                    place.text);
  else
    proposal_refuse(proposal, "No number in the script reaches its %s, which %s sets.", name,
                    place.text);
}

// The one that is `choice` places down the list, of those that add something.
static bool choose_knob(KnobProblem *problem, const Knobs *knobs, int choice, size_t most_others) {
  for (int i = 0; i < knobs->count; i++) {
    const Knob *knob = &knobs->items[(choice + i) % knobs->count];
    if (knob->others > most_others || !problem_gains_by(problem, knob)) continue;
    problem->knobs[problem->count++] = *knob;
    return true;
  }
  return false;
}

// Where a knob also moves a part that is to stay, as r does in x = r * cos(a), z = r * sin(a),
// another makes up for that if it can.
static void hold_the_rest(KnobProblem *problem, Sites *sites, unsigned held) {
  size_t most_others = 0;
  unsigned disturbed = 0;
  for (int k = 0; k < problem->count; k++) {
    if (problem->knobs[k].others > most_others) most_others = problem->knobs[k].others;
    for (int part = 0; part < 3; part++)
      disturbed |= (unsigned)(problem->knobs[k].slope.raw[part] != 0) << part;
  }
  for (int part = 0; part < 3; part++) {
    if (!((disturbed & ~problem->parts & ~held) >> part & 1)) continue;
    KnobProblem wider = *problem;
    wider.parts |= 1U << part;
    wider.goal.raw[part] = trial_unchanged(sites->trials)->properties.of[sites->property].raw[part];
    Knobs knobs = knobs_find(sites, part, wider.parts, true);
    if (choose_knob(&wider, &knobs, 0, most_others)) *problem = wider;
  }
}

static KnobProblem pose_problem(Proposal *proposal, Sites *sites, const NodeChange *change,
                                int choice) {
  unsigned wanted = change_parts(change), held = property_parts(change->property, proposal->held);
  vec3s noise = glms_vec3_scale(glms_vec3_abs(change->to), 2e-7F); // floats can do no better
  KnobProblem problem = {.goal = change->to, .tolerance = glms_vec3_maxv(change->tolerance, noise)};
  Knobs knobs[3] = {0};
  bool counted_all = true;
  for (int part = 0; part < 3; part++) {
    if (!(wanted >> part & 1)) continue;
    if (!(held >> part & 1)) knobs[part] = knobs_find(sites, part, wanted, choice > 0);
    if (knobs[part].count == 0) explain(proposal, sites->trials, change->property, part);
    problem.parts |= (unsigned)(knobs[part].count > 0) << part;
    counted_all &= knobs[part].count == 0 || knobs[part].is_complete;
    if (knobs[part].count > proposal->choices) proposal->choices = knobs[part].count;
  }
  if (!counted_all) proposal->choices = 0;
  for (int part = 0; part < 3; part++) {
    if (knobs[part].count == 0 || choose_knob(&problem, &knobs[part], choice, SIZE_MAX)) continue;
    knobs[part] = knobs_find(sites, part, wanted, true); // its best is taken by another part
    choose_knob(&problem, &knobs[part], choice, SIZE_MAX);
  }
  hold_the_rest(&problem, sites, held);
  return problem;
}

static PlaceText place_of(const Sites *sites, const Site *site) {
  SourceLine line = {sites->trials->files.items[site->file].number,
                     token_at(site_text(sites, site), site->literal.last).line};
  return place_text(sites->trials, line.line ? line : sites->trials->shown.source);
}

// A number that does well for a small step may not get all the way, and then the next has its turn.
static void solve(Proposal *proposal, Sites *sites, const NodeChange *change, int choice) {
  enum { MOST_ATTEMPTS = 4 };
  KnobProblem problem;
  const TrialOutcome *outcome = NULL;
  Solved solved = UNSOLVED;
  for (int attempt = 0; solved == UNSOLVED && attempt < MOST_ATTEMPTS; attempt++) {
    if (attempt > 0 && attempt == proposal->choices) break;
    problem = pose_problem(proposal, sites, change, choice + attempt);
    if (problem.count == 0) return;
    solved = problem_solve(&problem, sites, &proposal->draft, &outcome);
    proposal->choice = proposal->choices ? (choice + attempt) % proposal->choices : 0;
  }
  PlaceText place = place_of(sites, &problem.knobs[0].site);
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
  Sites sites;
  if (sites_find(&sites, trials, change->property))
    solve(proposal, &sites, change, choice);
  else
    proposal_refuse(proposal, "Memory ran out.");
  sites_free(&sites);
}
