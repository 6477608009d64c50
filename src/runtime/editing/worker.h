// Runs one search at a time without holding up the window: on a thread, or where there are none, a
// little of it at each poll.
#pragma once

#include "platform/job.h"
#include "runtime/editing/proposals/proposal.h"

typedef enum {
  EDIT_LOOK, // only to learn which of the node's numbers could change
  EDIT_CHANGE,
  EDIT_COPY,
  EDIT_REMOVE,
  EDIT_VIEW, // the camera and the widgets
  EDIT_UNDO,
  EDIT_REDO,
} EditKind;

typedef struct {
  EditKind kind;
  NodeChange change; // for most kinds, only its node
  int choice;
} EditRequest;

// A zeroed one is idle. It must stay in place.
typedef struct {
  Trials *trials; // may be NULL; the caller may read it while the worker is not busy
  bool busy;
  EditRequest request;
  Proposal proposal;
  Job *job;
  atomic_bool ended;
} Worker;

// Whether it still has the trials from the last request, to go on with.
bool worker_has_trials(const Worker *worker);

// While it is not busy. Without such trials it opens some on `shown`. False if memory runs out.
bool worker_start(Worker *worker, World *shown, EditRequest request);

// True once, when it has filled the zeroed proposal.
bool worker_poll(Worker *worker, Proposal *proposal);

// Drops the trials, and any search. It may stay busy for a few polls more.
void worker_cancel(Worker *worker);
void worker_close(Worker *worker);
