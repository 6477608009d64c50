// Copying and removing a node, by the statement that made it.
#include "edit/statement.h"
#include "runtime/editing/proposals/proposal.h"
#include "runtime/editing/search/node_call.h"

typedef struct {
  size_t file;
  const LuaText *text;
  TokenRange tokens;
  PlaceText place;
} Statement;

static bool find_statement(Proposal *proposal, Trials *trials, Statement *statement) {
  proposal->selected = trials->node;
  if (!proposal_finds_node(proposal, trials)) return false;
  NodeCall made_by = node_call_find(trials);
  *statement = (Statement){.file = made_by.file,
                           .text = &trials->files.items[made_by.file].text,
                           .place = place_text(trials, trials->shown.source)};
  if (trials->carries_others)
    return proposal_refuse(proposal, "It carries nodes that %s did not make.",
                           statement->place.text);
  return (made_by.found &&
          statement_around(statement->text, made_by.call.arguments, &statement->tokens)) ||
         proposal_refuse(proposal, "%s has no statement of yours that only makes this node.",
                         statement->place.text);
}

// Gives by how many nodes the patch makes the scene differ, or else empties it and gives 0.
static size_t check(Proposal *proposal, Trials *trials, const Statement *statement, bool adds) {
  const TrialOutcome *outcome = trial_of(trials, &proposal->patch, TRIAL_PLAIN);
  size_t before = trial_unchanged(trials)->node_count;
  size_t count = adds ? outcome->node_count - before : before - outcome->node_count;
  if (outcome->loaded && count > 0 && count <= trials->made_with) return count;
  patch_free(&proposal->patch);
  if (outcome->loaded)
    proposal_refuse(proposal, "The statement at %s makes other nodes too.", statement->place.text);
  else
    proposal_refuse(proposal, "The script would then fail: %s", outcome->problem);
  return 0;
}

void propose_copy(Proposal *proposal, Trials *trials) {
  Statement statement;
  if (!find_statement(proposal, trials, &statement)) return;
  statement_copy(statement.text, statement.tokens, patch_splices(&proposal->patch, statement.file));
  size_t count = check(proposal, trials, &statement, true);
  // Of two that set one variable, the rest of the script knows only the second.
  if (statement_find_use(statement.text, statement.tokens) == NO_TOKEN) proposal->selected += count;
}

void propose_removal(Proposal *proposal, Trials *trials) {
  Statement statement;
  if (!find_statement(proposal, trials, &statement)) return;
  statement_remove(statement.text, statement.tokens,
                   patch_splices(&proposal->patch, statement.file));
  if (!check(proposal, trials, &statement, false)) return;
  // A handler that uses it would fail only later.
  int use = statement_find_use(statement.text, statement.tokens);
  LuaToken name = token_at(statement.text, use);
  if (use == NO_TOKEN) {
    proposal->selected = 0;
    return;
  }
  patch_free(&proposal->patch);
  proposal_refuse(proposal, "Line %d still uses '%.*s'.", name.line, (int)name.size, name.start);
}
