#include "runtime/editing/search/knobs.h"

#include <string.h>

enum { LIKELY_COUNT = 3, MOST_GROUPS = 600 };

typedef struct {
  Sites *sites;
  int part;
  unsigned wanted;
  bool finds_all;
  const TrialOutcome *unchanged;
  int groups; // tried
  Knobs found;
} Search;

static bool is_perfect(const Knob *knob) { return knob->others == 0 && knob->side_effects == 0; }

static bool is_done(const Search *search) {
  return trials_are_over(search->sites->trials) ||
         (!search->finds_all && search->found.count > 0 && is_perfect(search->found.items));
}

// Between equals, what is written comes before what would be added, and a named number first.
static int rank_of(const Search *search, const Knob *knob) {
  const Site *site = &knob->site;
  if (site->kind != SITE_NUMBER) return site->kind == SITE_COLOR ? 0 : 2;
  return !literal_is_value_of(site_text(search->sites, site), site->literal, NULL);
}

static bool is_better(const Search *search, const Knob *a, const Knob *b) {
  if (a->others != b->others) return a->others < b->others;
  if (a->side_effects != b->side_effects) return a->side_effects < b->side_effects;
  // The first that is perfect stays first, or asking for the next could give the same one again.
  return !is_perfect(b) && rank_of(search, a) < rank_of(search, b);
}

static void add_knob(Search *search, Knob knob) {
  Knobs *found = &search->found;
  for (int i = 0; i < found->count; i++)
    if (site_shares_place(&found->items[i].site, &knob.site) &&
        found->items[i].site.kind == knob.site.kind)
      return;
  int place = found->count;
  while (place > 0 && is_better(search, &knob, &found->items[place - 1])) place--;
  if (place == MOST_KNOBS) return;
  found->count += found->count < MOST_KNOBS;
  memmove(&found->items[place + 1], &found->items[place],
          (size_t)(found->count - 1 - place) * sizeof knob);
  found->items[place] = knob;
}

static float part_of(const Search *search, const TrialOutcome *outcome) {
  return outcome->properties.of[search->sites->property].raw[search->part];
}

static int count_side_effects(const Search *search, const TrialOutcome *outcome) {
  unsigned wanted = property_bits(search->sites->property, search->wanted | 1U << search->part);
  int count = 0;
  for (int i = 0; i < 3 * PROPERTY_COUNT; i++)
    count += !(wanted >> i & 1) && outcome->properties.of[i / 3].raw[i % 3] !=
                                       search->unchanged->properties.of[i / 3].raw[i % 3];
  return count;
}

static bool call_has_whole(const Sites *sites) {
  return sites->made_by.found &&
         call_find_field(&sites->trials->files.items[sites->made_by.file].text, sites->made_by.call,
                         PROPERTY_NAMES[sites->property]) != NO_TOKEN;
}

static void try_site(Search *search, const Site *site) {
  Trials *trials = search->sites->trials;
  NodeProperty property = search->sites->property;
  Knob knob = {.site = *site, .part = site->kind == SITE_NUMBER ? 0 : search->part};
  double parts[3] = {site->parts[0], site->parts[1], site->parts[2]};
  parts[knob.part] = site_nudge(site, parts[knob.part]);
  Draft draft = {0};
  site_write(search->sites, site, parts, &draft);
  const TrialOutcome *outcome = trial_of(trials, &draft, TRIAL_PLAIN);
  draft_free(&draft);
  if (!trial_keeps_nodes(trials, outcome) ||
      part_of(search, outcome) == part_of(search, search->unchanged))
    return;
  knob.slope = glms_vec3_divs(
      glms_vec3_sub(outcome->properties.of[property], search->unchanged->properties.of[property]),
      (float)(parts[knob.part] - site->parts[knob.part]));
  knob.others = outcome->others;
  knob.side_effects = count_side_effects(search, outcome);
  // A field is taken to hold the node's present value, which is wrong if later lines build on it.
  if (site->kind == SITE_FIELD && fabsf(knob.slope.raw[search->part] - 1) > 0.2F) return;
  // Beside a position, it would also flatten all the others that this call makes.
  if (site->kind == SITE_FIELD && knob.others > 0 && call_has_whole(search->sites)) return;
  add_knob(search, knob);
  Site spread;
  if (!is_done(search) && sites_spread(search->sites, site, &spread)) try_site(search, &spread);
}

static bool is_close(double a, double b) { return fabs(a - b) <= 1e-6 * fabs(b); }

// From 0, for one that does not hold the part's very value.
static int likelihood_of(const Search *search, size_t index) {
  static const char *const AXES[] = {"x", "y", "z"};
  const Sites *sites = search->sites;
  const Site *site = &sites->written.items[index];
  const LuaText *text = site_text(sites, site);
  vec3s value = search->unchanged->properties.of[sites->property];
  bool is_number = site->kind == SITE_NUMBER;
  if (!is_close(site->parts[is_number ? 0 : search->part], value.raw[search->part])) return 0;
  int score = value.raw[search->part] != 0, token = site->literal.first;
  for (int i = 0; i < 3; i++) {
    size_t neighbour = is_number ? index + (size_t)i - (size_t)search->part : index;
    if (i == search->part || neighbour >= sites->written.count) continue;
    const Site *other = &sites->written.items[neighbour];
    score += is_close(other->parts[is_number ? 0 : i], value.raw[i]) &&
             token_parent(text, other->literal.first) == token_parent(text, token);
  }
  if (token_is(text, token - 1, "="))
    score += token_is(text, token - 2, AXES[search->part]) ||
             token_is(text, token - 2, PROPERTY_NAMES[sites->property]);
  int arguments = sites->made_by.call.arguments;
  bool is_in_call = sites->made_by.found && site->file == sites->made_by.file &&
                    token > arguments && token < token_partner(text, arguments);
  return score > 0 && is_in_call ? score + 4 : score;
}

static void try_likely(Search *search) {
  const Sites *sites = search->sites;
  size_t best[LIKELY_COUNT] = {0};
  int scores[LIKELY_COUNT] = {0};
  for (size_t index = 0; index < sites->written.count; index++) {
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
    try_site(search, &sites->written.items[best[i]]);
}

static bool group_does_nothing(Search *search, size_t first, size_t end) {
  const Sites *sites = search->sites;
  Draft draft = {0};
  for (size_t index = first; index < end; index++) {
    const Site *site = &sites->written.items[index];
    double parts[3] = {0};
    for (int i = 0; i < (site->kind == SITE_NUMBER ? 1 : 3); i++)
      parts[i] = site_nudge(site, site->parts[i]);
    site_write(sites, site, parts, &draft);
  }
  const TrialOutcome *outcome = trial_of(sites->trials, &draft, TRIAL_PLAIN);
  draft_free(&draft);
  return trial_keeps_nodes(sites->trials, outcome) &&
         part_of(search, outcome) == part_of(search, search->unchanged);
}

// False if it does nothing. `is_known` says that it does something, as the second half of a group
// must if the first does not.
static bool try_group(Search *search, size_t first, size_t end, bool is_known) {
  if (first == end || is_done(search) || search->groups++ > MOST_GROUPS) return true;
  if (end - first == 1) {
    try_site(search, &search->sites->written.items[first]);
    return true;
  }
  if (!is_known && group_does_nothing(search, first, end)) return false;
  size_t middle = (first + end) / 2;
  try_group(search, middle, end, !try_group(search, first, middle, false));
  return true;
}

static void try_field(Search *search) {
  Site field;
  if (!is_done(search) && sites_field(search->sites, search->part, &field))
    try_site(search, &field);
}

Knobs knobs_find(Sites *sites, int part, unsigned wanted, bool finds_all) {
  Search search = {.sites = sites,
                   .part = part,
                   .wanted = wanted,
                   .finds_all = finds_all,
                   .unchanged = trial_unchanged(sites->trials)};
  bool has_whole = call_has_whole(sites);
  try_likely(&search);
  if (!has_whole) try_field(&search);
  bool stops_early = is_done(&search);
  try_group(&search, 0, sites->written.count, false);
  if (has_whole && search.found.count == 0) try_field(&search);
  search.found.is_complete = !stops_early && !is_done(&search);
  return search.found;
}
