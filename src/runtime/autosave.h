// Follows a running script's values in storage: those of `store` for the next run, and those of
// `keep` for F8. Writing is a job, and only the jobs touch what is below while any is pending.
#pragma once

#include <stdatomic.h>

#include "platform/job.h"
#include "runtime/kept/held.h"
#include "runtime/project.h"
#include "script/script.h"

typedef struct {
  bool has_offer; // there is something new for F8
  size_t problem_count;
  Error problems[3];
} AutosaveNews;

// It must stay in place once open.
typedef struct {
  const Project *project;
  Bytes stored;    // the snapshot that the run began with
  double next_due; // in seconds
  Job *job;        // the last, which waits for those before it
  atomic_int pending;

  Storage data;
  uint64_t stored_hash; // of what this run last found or put in `data`
  Held held;
  HeldSet current;       // the script's `keep` values, which F8 does not offer yet
  uint64_t current_hash; // 0 if they are to be written afresh
  StorageName spare;     // the set with `store` values that `data` could not have
  uint64_t state;        // see CaptureOutcome
  uint64_t told[4];      // hashes of the last problems, each of which is told once
  AutosaveNews news;
} Autosave;

// Reads the store, from storage or from the replay. Only a damaged replay is a failure. Call
// autosave_close afterwards, whatever the result.
bool autosave_open(Autosave *autosave, Project *project, Error *error);
void autosave_close(Autosave *autosave);

typedef struct {
  bool drops_all;   // the script is ending, and its `keep` values go to no other
  bool drops_store; // nor do those of `store`, so F8 brings them back too
  bool keeps_order; // F8 is the cause, so that what is dropped must not be the next to come back
  bool is_routine;  // nothing is done unless the values have changed
  StorageName restored; // a set that the script has taken in, and that is no longer needed
} AutosaveRequest;

// Takes the script's values as they are now, and has them written.
void autosave_write(Autosave *autosave, Script *script, AutosaveRequest request);

// Whether it is time for a routine write. `now` is on clock_now.
bool autosave_is_due(const Autosave *autosave, double now);

void autosave_wait(Autosave *autosave);

// False while there is none, or a job is pending.
bool autosave_take_news(Autosave *autosave, AutosaveNews *news);

// Fills the empty `snapshot` with what F8 brings back at that frame of the fixed step: what a
// replay has for it, or else the next held set, with its `name`. False if there is nothing.
bool autosave_choose_restored(Autosave *autosave, int64_t frame, Bytes *snapshot,
                              StorageName *name);
