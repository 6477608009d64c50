#include "runtime/editing/search/candidates.h"

#include <string.h>

enum { LIKELY_COUNT = 3, MOST_GROUPS = 600 };

typedef struct {
  Editables *editables;
  int part;
  unsigned wanted;
  bool finds_all;
  const TrialOutcome *unchanged;
  int groups; // tried
  Candidates found;
} Search;

static bool is_perfect(const Candidate *candidate) {
  return candidate->others == 0 && candidate->side_effects == 0;
}

static bool is_done(const Search *search) {
  return trials_are_over(search->editables->trials) ||
         (!search->finds_all && search->found.count > 0 && is_perfect(search->found.items));
}

// Between equals, what is written comes before what would be added, and a named number first.
static int rank_of(const Search *search, const Candidate *candidate) {
  const Editable *editable = &candidate->editable;
  if (editable->kind != EDITABLE_NUMBER) return editable->kind == EDITABLE_COLOR ? 0 : 2;
  return !literal_is_value_of(editable_text(search->editables, editable), editable->literal, NULL);
}

static bool is_better(const Search *search, const Candidate *a, const Candidate *b) {
  if (a->others != b->others) return a->others < b->others;
  if (a->side_effects != b->side_effects) return a->side_effects < b->side_effects;
  // The first that is perfect stays first, or asking for the next could give the same one again.
  return !is_perfect(b) && rank_of(search, a) < rank_of(search, b);
}

static void add_candidate(Search *search, Candidate candidate) {
  Candidates *found = &search->found;
  for (int i = 0; i < found->count; i++)
    if (editable_shares_place(&found->items[i].editable, &candidate.editable) &&
        found->items[i].editable.kind == candidate.editable.kind)
      return;
  int place = found->count;
  while (place > 0 && is_better(search, &candidate, &found->items[place - 1])) place--;
  if (place == MOST_CANDIDATES) return;
  found->count += found->count < MOST_CANDIDATES;
  memmove(&found->items[place + 1], &found->items[place],
          (size_t)(found->count - 1 - place) * sizeof candidate);
  found->items[place] = candidate;
}

static float part_of(const Search *search, const TrialOutcome *outcome) {
  return outcome->properties.of[search->editables->property].raw[search->part];
}

static int count_side_effects(const Search *search, const TrialOutcome *outcome) {
  unsigned wanted = property_bits(search->editables->property, search->wanted | 1U << search->part);
  int count = 0;
  for (int i = 0; i < 3 * PROPERTY_COUNT; i++)
    count += !(wanted >> i & 1) && outcome->properties.of[i / 3].raw[i % 3] !=
                                       search->unchanged->properties.of[i / 3].raw[i % 3];
  return count;
}

static bool call_has_whole(const Editables *editables) {
  return editables->made_by.found &&
         call_find_field(&editables->trials->files.items[editables->made_by.file].text,
                         editables->made_by.call, PROPERTY_NAMES[editables->property]) != NO_TOKEN;
}

static void try_editable(Search *search, const Editable *editable) {
  Trials *trials = search->editables->trials;
  NodeProperty property = search->editables->property;
  Candidate candidate = {.editable = *editable,
                         .part = editable->kind == EDITABLE_NUMBER ? 0 : search->part};
  double parts[3] = {editable->parts[0], editable->parts[1], editable->parts[2]};
  parts[candidate.part] = editable_nudge(editable, parts[candidate.part]);
  Patch patch = {0};
  editable_write(search->editables, editable, parts, &patch);
  const TrialOutcome *outcome = trial_of(trials, &patch, TRIAL_PLAIN);
  patch_free(&patch);
  if (!trial_keeps_nodes(trials, outcome) ||
      part_of(search, outcome) == part_of(search, search->unchanged))
    return;
  candidate.slope = glms_vec3_divs(
      glms_vec3_sub(outcome->properties.of[property], search->unchanged->properties.of[property]),
      (float)(parts[candidate.part] - editable->parts[candidate.part]));
  candidate.others = outcome->others;
  candidate.side_effects = count_side_effects(search, outcome);
  // A field is taken to hold the node's present value, which is wrong if later lines build on it.
  if (editable->kind == EDITABLE_FIELD && fabsf(candidate.slope.raw[search->part] - 1) > 0.2F)
    return;
  // Beside a position, it would also flatten all the others that this call makes.
  if (editable->kind == EDITABLE_FIELD && candidate.others > 0 && call_has_whole(search->editables))
    return;
  add_candidate(search, candidate);
  Editable spread;
  if (!is_done(search) && editables_spread(search->editables, editable, &spread))
    try_editable(search, &spread);
}

static bool is_close(double a, double b) { return fabs(a - b) <= 1e-6 * fabs(b); }

// From 0, for one that does not hold the part's very value.
static int likelihood_of(const Search *search, size_t index) {
  static const char *const AXES[] = {"x", "y", "z"};
  const Editables *editables = search->editables;
  const Editable *editable = &editables->written.items[index];
  const LuaText *text = editable_text(editables, editable);
  vec3s value = search->unchanged->properties.of[editables->property];
  bool is_number = editable->kind == EDITABLE_NUMBER;
  if (!is_close(editable->parts[is_number ? 0 : search->part], value.raw[search->part])) return 0;
  int score = value.raw[search->part] != 0, token = editable->literal.first;
  for (int i = 0; i < 3; i++) {
    size_t neighbour = is_number ? index + (size_t)i - (size_t)search->part : index;
    if (i == search->part || neighbour >= editables->written.count) continue;
    const Editable *other = &editables->written.items[neighbour];
    score += is_close(other->parts[is_number ? 0 : i], value.raw[i]) &&
             token_parent(text, other->literal.first) == token_parent(text, token);
  }
  if (token_is(text, token - 1, "="))
    score += token_is(text, token - 2, AXES[search->part]) ||
             token_is(text, token - 2, PROPERTY_NAMES[editables->property]);
  int arguments = editables->made_by.call.arguments;
  bool is_in_call = editables->made_by.found && editable->file == editables->made_by.file &&
                    token > arguments && token < token_partner(text, arguments);
  return score > 0 && is_in_call ? score + 4 : score;
}

static void try_likely(Search *search) {
  const Editables *editables = search->editables;
  size_t best[LIKELY_COUNT] = {0};
  int scores[LIKELY_COUNT] = {0};
  for (size_t index = 0; index < editables->written.count; index++) {
    int score = likelihood_of(search, index), place = LIKELY_COUNT;
    for (; place > 0 && score > scores[place - 1]; place--) {
      if (place == LIKELY_COUNT) continue;
      best[place] = best[place - 1];
      scores[place] = scores[place - 1];
    }
    if (place == LIKELY_COUNT) continue;
    best[place] = index;
    scores[place] = score;
  }
  for (int i = 0; i < LIKELY_COUNT && scores[i] > 0 && !is_done(search); i++)
    try_editable(search, &editables->written.items[best[i]]);
}

static bool group_does_nothing(Search *search, size_t first, size_t end) {
  const Editables *editables = search->editables;
  Patch patch = {0};
  for (size_t index = first; index < end; index++) {
    const Editable *editable = &editables->written.items[index];
    double parts[3] = {0};
    for (int i = 0; i < (editable->kind == EDITABLE_NUMBER ? 1 : 3); i++)
      parts[i] = editable_nudge(editable, editable->parts[i]);
    editable_write(editables, editable, parts, &patch);
  }
  const TrialOutcome *outcome = trial_of(editables->trials, &patch, TRIAL_PLAIN);
  patch_free(&patch);
  return trial_keeps_nodes(editables->trials, outcome) &&
         part_of(search, outcome) == part_of(search, search->unchanged);
}

// False if it does nothing. `is_known` says that it does something, as the second half of a group
// must if the first does not.
static bool try_group(Search *search, size_t first, size_t end, bool is_known) {
  if (first == end || is_done(search) || search->groups++ > MOST_GROUPS) return true;
  if (end - first == 1) {
    try_editable(search, &search->editables->written.items[first]);
    return true;
  }
  if (!is_known && group_does_nothing(search, first, end)) return false;
  size_t middle = (first + end) / 2;
  try_group(search, middle, end, !try_group(search, first, middle, false));
  return true;
}

static void try_field(Search *search) {
  Editable field;
  if (!is_done(search) && editables_field(search->editables, search->part, &field))
    try_editable(search, &field);
}

Candidates candidates_find(Editables *editables, int part, unsigned wanted, bool finds_all) {
  Search search = {.editables = editables,
                   .part = part,
                   .wanted = wanted,
                   .finds_all = finds_all,
                   .unchanged = trial_unchanged(editables->trials)};
  bool has_whole = call_has_whole(editables);
  try_likely(&search);
  if (!has_whole) try_field(&search);
  bool stops_early = is_done(&search);
  try_group(&search, 0, editables->written.count, false);
  if (has_whole && search.found.count == 0) try_field(&search);
  search.found.is_complete = !stops_early && !is_done(&search);
  return search.found;
}
