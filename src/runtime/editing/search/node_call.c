#include "runtime/editing/search/node_call.h"

#include "scene/node/node.h"

enum { MOST_CALLS = 64 };

typedef struct {
  LuaCall items[MOST_CALLS];
  int count;
} Calls;

// Those that have one of the `names`, or may be to a constructor under another name.
static Calls calls_on_line(const LuaText *text, int line, const char *names) {
  Calls calls = {0};
  int named = NO_TOKEN; // where the last of the first kind starts
  for (int token = 0; token < text->count && calls.count < MOST_CALLS; token++) {
    LuaCall call;
    if (token_at(text, token).line < line) continue;
    if (token_at(text, token).line > line + 2) break;
    if (!call_read(text, token, &call) || token_at(text, call.first).line > line) continue;
    bool is_named = token_is(text, token - 1, names);
    if (is_named) named = call.first;
    if (is_named || (call.first != named && call_can_take_fields(text, call, false)))
      calls.items[calls.count++] = call;
  }
  return calls;
}

// A line break before a call moves the line of its node, and of those after it.
static bool is_at_or_before_it(Trials *trials, size_t file, LuaCall call) {
  Patch patch = {0};
  size_t at = token_start(&trials->files.items[file].text, call.first);
  splice(patch_splices(&patch, file), byte_gap(at), " \n");
  const TrialOutcome *outcome = trial_of(trials, &patch, TRIAL_PLAIN);
  patch_free(&patch);
  return outcome->has_node && outcome->source.line > trials->shown.source.line;
}

NodeCall node_call_find(Trials *trials) {
  const TrialOutcome *shown = &trials->shown;
  NodeCall made_by = {.file = trials_file_of(trials, shown->source)};
  if (made_by.file == trials->files.count || !trials->files.items[made_by.file].is_own)
    return made_by;
  const LuaText *text = &trials->files.items[made_by.file].text;
  char names[32];
  snprintf(names, sizeof names, "%s clone", NODE_KIND_NAMES[shown->kind]);
  Calls calls = calls_on_line(text, shown->source.line, names);
  int low = 0;
  for (int high = calls.count - 1; low < high;) {
    int middle = (low + high + 1) / 2;
    if (is_at_or_before_it(trials, made_by.file, calls.items[middle]))
      low = middle;
    else
      high = middle - 1;
  }
  made_by.found = calls.count > 0;
  made_by.call = calls.items[low];
  return made_by;
}
