// Asks what a change to the script would do, by loading it in a world that nobody sees and running
// one frame there. Such a world prints nothing and stores nothing.
//
// Each answer is remembered. That lets a search be plain code even where there are no threads: when
// its time is up, all further trials fail and it soon returns. Run again in the next frame, it gets
// as far at no cost, and goes on.
#pragma once

#include "runtime/editing/search/influence.h"
#include "runtime/editing/search/outcome.h"
#include "runtime/editing/search/patch.h"

// Once open it needs nothing of the world on show, and one thread at a time may use it.
typedef struct {
  const Project *project;
  ScriptFiles files;
  Capture kept;
  double time;
  float width, height;
  NodeId node;         // in question, or 0
  TrialOutcome shown;  // the world on show
  size_t made_with;    // that node, and those in it that its line made
  bool carries_others; // it has children from other lines

  NodeMarks marks; // of the script as it is
  Map answers;
  Influence influence;
  bool has_influence;
  double load_seconds;
  int loads; // so far

  atomic_bool cancelled; // any thread may set it
  double pause_at;       // by clock_now, or 0 for never
  int loads_before;      // that time began
  bool paused;           // so what the search came to is worthless
} Trials;

// NULL if memory runs out. The world has a script.
Trials *trials_open(World *shown, NodeId node);
void trials_close(Trials *trials); // NULL is fine

// Before a search: lets it go on for that long, and for one load at least. 0 is for ever.
void trials_allow(Trials *trials, double seconds);
static inline bool trials_are_over(const Trials *trials) {
  return trials->paused || trials->cancelled;
}
// After a search that ran to its end: forgets its TRIAL_ONCE answers.
void trials_forget(Trials *trials);

typedef enum {
  TRIAL_PLAIN,
  TRIAL_ONCE,   // is not likely to be asked again, and lists its moves
  TRIAL_AFRESH, // without the kept values
} TrialKind;

// Never NULL. `trial_unchanged` comes first, since the others are measured against it.
const TrialOutcome *trial_unchanged(Trials *trials);
const TrialOutcome *trial_of(Trials *trials, Patch *patch, TrialKind kind);

// Whether it loaded with as many nodes as ever, that in question among them.
bool trial_keeps_nodes(Trials *trials, const TrialOutcome *outcome);

const Influence *trials_influence(Trials *trials);

// Its place among the files, or their count.
size_t trials_file_of(const Trials *trials, SourceLine source);
