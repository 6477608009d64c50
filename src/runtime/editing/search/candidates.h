// Finds the numbers in a script that move one part of a node's property. The likeliest few are
// tried alone. The rest are tried many at once, and a group is halved only if it does something, so
// hundreds of numbers take tens of loads.
#pragma once

#include "runtime/editing/search/editable.h"

// One part of an editable, and what a small step in it does.
typedef struct {
  Editable editable;
  int part;
  vec3s slope;      // of the node's property
  size_t others;    // nodes that change with it
  int side_effects; // the node's own numbers that do, and are not to
} Candidate;

enum { MOST_CANDIDATES = 12 };

typedef struct {
  Candidate items[MOST_CANDIDATES]; // the best first
  int count;
  bool is_complete;
} Candidates;

// `wanted` has a bit for each part that is to change. Unless it `finds_all`, it stops at one that
// changes nothing else.
Candidates candidates_find(Editables *editables, int part, unsigned wanted, bool finds_all);
