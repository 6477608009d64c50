#include "runtime/editing/worker.h"

static const double SECONDS_A_POLL = 0.006;

static void search(void *context) {
  Worker *worker = context;
  Trials *trials = worker->trials;
  Proposal *proposal = &worker->proposal;
  const EditRequest *request = &worker->request;
  trials_allow(trials, trials->project->has_threads ? 0 : SECONDS_A_POLL);
  switch (request->kind) {
  case EDIT_CHANGE: propose_change(proposal, trials, &request->change, request->choice); break;
  case EDIT_COPY: propose_copy(proposal, trials); break;
  case EDIT_REMOVE: propose_removal(proposal, trials); break;
  case EDIT_VIEW:
    propose_widgets(proposal, trials);
    propose_camera(proposal, trials);
    break;
  default: propose_nothing(proposal, trials);
  }
  if (trials->paused)
    proposal_free(proposal);
  else
    trials_forget(trials);
  worker->ended = !trials->paused;
}

bool worker_has_trials(const Worker *worker) {
  return worker->trials && !worker->trials->cancelled;
}

bool worker_start(Worker *worker, World *shown, EditRequest request) {
  if (!worker_has_trials(worker)) {
    trials_close(worker->trials);
    worker->trials = trials_open(shown, request.change.node);
  }
  if (!worker->trials) return false;
  worker->request = request;
  worker->busy = true;
  worker->ended = false;
  if (shown->project->has_threads) worker->job = job_start(true, search, worker);
  return true;
}

bool worker_poll(Worker *worker, Proposal *proposal) {
  if (!worker->busy) return false;
  if (!worker->trials->project->has_threads) search(worker);
  if (!worker->ended) return false;
  job_wait(worker->job);
  worker->job = NULL;
  worker->busy = false;
  if (worker->trials->cancelled) {
    worker_close(worker);
    return false;
  }
  *proposal = worker->proposal;
  worker->proposal = (Proposal){0};
  return true;
}

void worker_cancel(Worker *worker) {
  if (worker->busy)
    worker->trials->cancelled = true;
  else
    worker_close(worker);
}

void worker_close(Worker *worker) {
  if (worker->trials) worker->trials->cancelled = true;
  job_wait(worker->job);
  trials_close(worker->trials);
  proposal_free(&worker->proposal);
  worker->job = NULL;
  worker->trials = NULL;
  worker->busy = false;
}
