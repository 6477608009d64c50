// What the editor has to tell of the selected node: the runtime fills it in and the HUD shows it.
#pragma once

#include "edit/excerpt.h"

typedef struct {
  bool is_off;       // in a window that records or replays, and in a render
  Excerpt source;    // that made the node, or during a drag the lines as they will be
  unsigned scripted; // the node's numbers that its script keeps setting: see property_bits
  bool is_searching; // a drag has no answer yet
  bool is_slow;      // to load, so that the answer will take a while
  int choice;        // from 0: which of the numbers that would do is taken
  int choices;       // how many would, or 0 if the others were not looked for
  char message[320]; // why something cannot change, or ""
} EditReport;
