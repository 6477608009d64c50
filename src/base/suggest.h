// Finds the name that a misspelt one was probably meant to be.
#pragma once

typedef struct {
  const char *typed;
  const char *best; // NULL until a name is close enough; points at the name that was offered
  int distance;
  char hint[96];
} Suggestion;

// Start from `(Suggestion){.typed = name}` and offer every valid name.
void suggestion_offer(Suggestion *suggestion, const char *name);

// "; did you mean 'best'?", or "" if nothing was close: made to end a message.
const char *suggestion_hint(Suggestion *suggestion);
