#include "runtime/editing/proposals/proposal.h"

#include <stdarg.h>

void proposal_free(Proposal *proposal) {
  patch_free(&proposal->patch);
  array_free(&proposal->moves);
  *proposal = (Proposal){0};
}

bool proposal_refuse(Proposal *proposal, const char *format, ...) {
  if (proposal->message[0]) return false;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(proposal->message, sizeof proposal->message, format, arguments);
  va_end(arguments);
  return false;
}

PlaceText place_text(const Trials *trials, SourceLine source) {
  size_t file = trials_file_of(trials, source);
  PlaceText place = {"the script"};
  if (file < trials->files.count)
    snprintf(place.text, sizeof place.text, "%.80s:%d", path_name(trials->files.items[file].path),
             source.line);
  return place;
}

bool proposal_finds_node(Proposal *proposal, Trials *trials) {
  const TrialOutcome *shown = &trials->shown;
  if (!shown->has_node) return proposal_refuse(proposal, "That node is gone.");
  if (trials_file_of(trials, shown->source) == trials->files.count)
    return proposal_refuse(proposal, "No script of yours made this node.");
  const TrialOutcome *unchanged = trial_unchanged(trials);
  if (!unchanged->loaded)
    return proposal_refuse(proposal, "The script fails as it is: %s", unchanged->problem);
  if (unchanged->has_node && unchanged->kind == shown->kind &&
      unchanged->source.file == shown->source.file && unchanged->source.line == shown->source.line)
    return true;
  return proposal_refuse(proposal,
                         "%s made this node while the scene ran, so no edit can place it.",
                         place_text(trials, shown->source).text);
}
