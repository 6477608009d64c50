// The edit that would do what a gesture asks, found by trials and seen to work. Each function fills
// a zeroed proposal. An empty patch means that nothing can or need change.
#pragma once

#include "runtime/editing/search/trials.h"

typedef struct {
  Patch patch;
  char message[320]; // why all or some of it cannot be done, or ""
  NodeId selected;   // afterwards

  // Of a change.
  NodeMoves moves;     // what the patch does to the scene
  unsigned scripted;   // the node's numbers that its script keeps setting: see property_bits
  unsigned missed;     // a bit for each part that does not end up as it was asked to
  int choice, choices; // as in EditReport
} Proposal;

void proposal_free(Proposal *proposal);

// Keeps the first message. Always false.
bool proposal_refuse(Proposal *proposal, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Whether a fresh load has the node in question. If not, it refuses.
bool proposal_finds_node(Proposal *proposal, Trials *trials);

typedef struct {
  char text[96];
} PlaceText;

// "scene.lua:12".
PlaceText place_text(const Trials *trials, SourceLine source);

// Only `scripted`.
void propose_nothing(Proposal *proposal, Trials *trials);
// `choice` counts from 0 through the numbers that would do, and round again.
void propose_change(Proposal *proposal, Trials *trials, const NodeChange *change, int choice);
// Of the statement that made the node.
void propose_copy(Proposal *proposal, Trials *trials);
void propose_removal(Proposal *proposal, Trials *trials);
// These two add to the patch, so that a fresh start shows what is on show.
void propose_widgets(Proposal *proposal, Trials *trials);
void propose_camera(Proposal *proposal, Trials *trials);
