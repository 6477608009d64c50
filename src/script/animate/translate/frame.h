// One call that is being translated, and the ways through it that have yet to be followed.
#pragma once

#include "script/animate/translate/value.h"

typedef struct {
  Translator *t;
  Callee callee;
  int next; // instruction
  Value registers[256 + MOST_VALUES];
  int top; // after a call that leaves its number of results open
  Values results;
  Ref returned;         // the children that have
  size_t first_waiting; // in the translator's list
} Frame;

// The children that are here, and for which `condition` holds, go on at a later instruction.
void frame_branch(Frame *frame, Ref condition, int target);
// Those that are here end the call.
void frame_return(Frame *frame, const Values *results);
// Moves on to the first instruction that any children are at, and takes in those that wait there.
// False once all have returned.
bool frame_advance(Frame *frame);
