#include "runtime/autosave.h"

#include "base/hash.h"
#include "platform/clock.h"
#include "runtime/files/examples.h"
#include "runtime/kept/capture.h"
#include "runtime/kept/values_file.h"

#define STORE "store"

static const double INTERVAL = 1;
// Without threads, frames wait for the writing, which must then take little of their time.
static const double LARGEST_SHARE = 0.05;

static uint64_t hash_of(const Bytes *snapshot) {
  return hash_bytes(0, snapshot->items, snapshot->count);
}

// `kind` is the same for a problem that goes on, though its message may not be.
static void tell(Autosave *autosave, const char *kind, const Error *problem) {
  AutosaveNews *news = &autosave->news;
  uint64_t hash = hash_text(0, kind), *told = autosave->told;
  for (size_t i = 0; i < COUNT_OF(autosave->told); i++)
    if (told[i] == hash) return;
  if (news->problem_count == COUNT_OF(news->problems)) return;
  memmove(told + 1, told, sizeof autosave->told - sizeof *told);
  told[0] = hash;
  news->problems[news->problem_count++] = *problem;
}

static void tell_failure(Autosave *autosave, const char *what, Error *error) {
  error_set(error, error->fault, "%s: %s", what, error->message);
  tell(autosave, what, error);
}

static bool decode_replay(Project *project, Error *error) {
  for (size_t i = 0; i < project->replay.values.count; i++) {
    TimedValues *values = &project->replay.values.items[i];
    if (values_file_decode(&values->bytes, error) == VALUES_OK) continue;
    error_set(error, FAULT_SCENE, "the set of values that starts here %s", error->message);
    error_locate(error, project->settings.input, values->line);
    return false;
  }
  return true;
}

static bool copy_recorded(const Autosave *autosave, ValuesUse use, int64_t frame, Bytes *snapshot) {
  const Project *project = autosave->project;
  const Bytes *found = input_file_values(&project->replay, use, frame, project->settings.fps);
  return !found || bytes_append(NULL, snapshot, found->items, found->count);
}

// False if it must be left alone.
static bool read_store(Autosave *autosave, Bytes *snapshot, Error *error) {
  ValuesResult result = values_file_read(&autosave->data, STORE, snapshot, error);
  if (result == VALUES_DAMAGED) tell(autosave, error->message, error);
  return result != VALUES_UNREADABLE;
}

bool autosave_open(Autosave *autosave, Project *project, Error *error) {
  autosave->project = project;
  if (!decode_replay(project, error)) return false;
  if (!project->uses_storage)
    return copy_recorded(autosave, VALUES_STORED, 0, &autosave->stored) ||
           budget_exceeded(NULL, error);
  const char *scene = project->main_file.text;
  storage_open(&autosave->data, STORAGE_DATA, scene, !example_part(scene));
  storage_open(&autosave->held.storage, STORAGE_STATE, scene, !example_part(scene));
  held_open(&autosave->held);
  autosave->news.has_offer = autosave->held.count > 0;
  Error problem;
  if (!read_store(autosave, &autosave->stored, &problem))
    tell_failure(autosave, "store starts from its defaults", &problem);
  autosave->stored_hash = hash_of(&autosave->stored);
  return true;
}

void autosave_wait(Autosave *autosave) {
  job_wait(autosave->job);
  autosave->job = NULL;
}

void autosave_close(Autosave *autosave) {
  autosave_wait(autosave);
  held_free(&autosave->held);
  array_free(&autosave->current.snapshot);
  array_free(&autosave->stored);
}

static bool write_set(Autosave *autosave, Bytes *snapshot, HeldSet *set) {
  Error error;
  if (held_write(&autosave->held, snapshot, set, &error)) return true;
  tell_failure(autosave, "kept values will not outlast this window", &error);
  return false;
}

static void offer(Autosave *autosave, HeldSet *set, const AutosaveRequest *request) {
  held_add(&autosave->held, set);
  if (request->keeps_order) return;
  held_put_newest_first(&autosave->held);
  autosave->news.has_offer = true;
}

// One set serves for all of these, or two busy windows would soon push out every other.
static void hold_spare(Autosave *autosave, Bytes *snapshot) {
  HeldSet set;
  if (snapshot->count == 0 || snapshot->count > VALUES_MOST_BYTES) return;
  write_set(autosave, snapshot, &set);
  held_remove(&autosave->held, autosave->spare.text);
  autosave->spare = set.name;
  offer(autosave, &set, &(AutosaveRequest){.keeps_order = true});
}

static bool replace_store(Autosave *autosave, const Bytes *snapshot, Error *error) {
  Bytes found = {0};
  if (!read_store(autosave, &found, error)) return false;
  uint64_t hash = hash_of(&found);
  if (found.count && hash != autosave->stored_hash && hash != hash_of(snapshot)) {
    hold_spare(autosave, &found);
    error_set(error, FAULT_SYSTEM, "another window changed the store; F8 brings back its values");
    tell(autosave, error->message, error);
  }
  array_free(&found);
  if (snapshot->count) return values_file_write(&autosave->data, STORE, snapshot, error);
  storage_remove(&autosave->data, STORE);
  return true;
}

// A window that has changed nothing writes nothing, and so leaves alone what another has stored.
static bool write_store(Autosave *autosave, Bytes *snapshot) {
  uint64_t hash = hash_of(snapshot);
  if (!autosave->project->uses_storage || hash == autosave->stored_hash) return true;
  Error error;
  if (replace_store(autosave, snapshot, &error)) {
    autosave->stored_hash = hash;
    return true;
  }
  tell_failure(autosave, "the values of store cannot be stored", &error);
  hold_spare(autosave, snapshot);
  return false;
}

// Under a new name each time, so that the next window offers the latest first.
static bool write_current(Autosave *autosave, Bytes *snapshot) {
  uint64_t hash = hash_of(snapshot);
  if (hash == autosave->current_hash) return true;
  HeldSet set = {0};
  bool done = snapshot->count == 0 || write_set(autosave, snapshot, &set);
  if (!done && !autosave->current.snapshot.count) autosave->current.name.text[0] = '\0'; // it stays
  held_erase(&autosave->held, &autosave->current);
  autosave->current = set;
  autosave->current_hash = done ? hash : 0;
  return done;
}

typedef struct {
  Autosave *autosave;
  AutosaveRequest request;
  uint64_t known_state;
  Capture capture;
  Job *earlier;
} Writing;

static KeptPart held_part(const AutosaveRequest *request) {
  return request->drops_store ? KEPT_BOTH : KEPT_HELD;
}

// Whatever takes values away comes after that which puts them elsewhere.
static bool write_parts(Autosave *autosave, Bytes *parts, const AutosaveRequest *request) {
  HeldSet dropped = {0};
  if (parts[KEPT_DROPPED].count) {
    write_set(autosave, &parts[KEPT_DROPPED], &dropped);
    offer(autosave, &dropped, request);
    autosave->current_hash = 0;
  }
  bool done = write_store(autosave, &parts[KEPT_STORED]);
  done &= write_current(autosave, &parts[held_part(request)]);
  if (done) held_remove(&autosave->held, request->restored.text);
  if (!request->is_routine && !request->keeps_order) held_put_newest_first(&autosave->held);
  if (request->drops_all && autosave->current.name.text[0]) {
    offer(autosave, &autosave->current, request);
    autosave->current_hash = 0;
  }
  return done;
}

static void write_captured(void *context) {
  Writing *writing = context;
  Autosave *autosave = writing->autosave;
  CaptureOutcome outcome = capture_finish(&writing->capture);
  job_wait(writing->earlier);
  if (outcome.failed) {
    tell_failure(autosave, "the kept values cannot be held", &outcome.error);
  } else if (outcome.state != writing->known_state) {
    if (outcome.has_fault) tell(autosave, outcome.error.message, &outcome.error);
    bool done = write_parts(autosave, writing->capture.parts, &writing->request);
    autosave->state = done && !writing->request.drops_all ? outcome.state : 0;
  }
  capture_free(&writing->capture);
  memory_free(writing);
  autosave->pending--;
}

void autosave_write(Autosave *autosave, Script *script, AutosaveRequest request) {
  const Project *project = autosave->project;
  double began = clock_now();
  Writing *writing = memory_zeroed(NULL, sizeof *writing);
  if (!writing) return;
  bool has_dropped = kept_has_dropped(script);
  bool compares = request.is_routine && !has_dropped && autosave->pending == 0;
  *writing = (Writing){autosave, request, compares ? autosave->state : 0, .earlier = autosave->job};
  bool is_beside = project->has_threads && project->uses_storage;
  unsigned parts = 1U << KEPT_FOR_COMPARING | 1U << held_part(&request) | 1U << KEPT_DROPPED;
  if (project->uses_storage) parts |= 1U << KEPT_STORED;
  capture_begin(&writing->capture, script,
                (CaptureRequest){parts, is_beside, writing->known_state});
  if (has_dropped) kept_forget_dropped(script);
  bool is_unchanged = compares && !writing->capture.copy &&
                      capture_finish(&writing->capture).state == writing->known_state;
  autosave->pending++;
  autosave->job = job_start(is_beside && !is_unchanged, write_captured, writing);
  double cost = is_beside ? 0 : clock_now() - began;
  autosave->next_due = began + fmax(INTERVAL, cost / LARGEST_SHARE);
}

bool autosave_is_due(const Autosave *autosave, double now) {
  return autosave->project->uses_storage && now >= autosave->next_due && autosave->pending == 0;
}

bool autosave_take_news(Autosave *autosave, AutosaveNews *news) {
  if (autosave->pending > 0 || !(autosave->news.has_offer || autosave->news.problem_count))
    return false;
  *news = autosave->news;
  autosave->news.has_offer = false;
  autosave->news.problem_count = 0;
  return true;
}

bool autosave_choose_restored(Autosave *autosave, int64_t frame, Bytes *snapshot,
                              StorageName *name) {
  autosave_wait(autosave);
  *name = (StorageName){""};
  copy_recorded(autosave, VALUES_RESTORED, frame, snapshot);
  for (size_t left = autosave->held.count; left > 0 && snapshot->count == 0; left--) {
    Error error;
    if (!held_take_turn(&autosave->held, snapshot, name, &error))
      tell(autosave, error.message, &error);
  }
  autosave->news.has_offer = false;
  return snapshot->count > 0;
}
