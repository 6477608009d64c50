#include "runtime/editing/search/trials.h"

#include "base/hash.h"
#include "platform/clock.h"
#include "runtime/files/examples.h"
#include "runtime/step.h"
#include "scene/node/hierarchy.h"
#include "script/inspect.h"

// A changed number may make a loop endless, so a trial has only so much longer than a plain load.
static const double SLOWER_AT_MOST = 8, SPARE_SECONDS = 2, SPARE_SECONDS_IN_A_FRAME = 0.3;

typedef struct {
  TrialOutcome outcome;
  TrialKind kind;
} Answer;

static const TrialOutcome NO_OUTCOME = {.problem = "out of memory"};

// Being allowed to read a file is no leave to write it.
static bool is_own(const Project *project, const char *path) {
  ReadAccess own = {.main_file = project->access.main_file, .start = project->access.start};
  Path located;
  return !strcmp(path, project->main_file.text) ||
         (path_has_extension(path, ".lua") &&
          (example_part(path) || (read_access_locate(&own, path, &located, &(Error){0}) &&
                                  read_access_allows(&own, &located))));
}

static bool read_files(Trials *trials, const Script *script) {
  ScriptSource source;
  for (size_t i = 0; script_source(script, i, &source); i++) {
    if (source.text->count == 0) continue;
    ScriptFile file = {.number = source.file, .is_own = is_own(trials->project, source.path)};
    if (!array_push(NULL, &trials->files, file)) return false;
    ScriptFile *added = &trials->files.items[trials->files.count - 1];
    added->path = memory_copy_text(NULL, source.path);
    if (!added->path || !lua_text_read(&added->text, source.text->items, source.text->count))
      return false;
  }
  return true;
}

static void count_inside(Trials *trials, const Scene *scene) {
  NodeIndex top = trials->shown.has_node ? node_from_id(scene, trials->node) : NODE_ROOT;
  for (NodeIndex node = top; node; node = node_next_under(scene, top, node)) {
    SourceLine source = scene->details.items[node].source;
    bool same =
        source.file == trials->shown.source.file && source.line == trials->shown.source.line;
    trials->made_with += same;
    trials->carries_others |= !same;
  }
}

Trials *trials_open(World *shown, NodeId node) {
  Trials *trials = memory_zeroed(NULL, sizeof *trials);
  if (!trials) return NULL;
  trials->project = shown->project;
  trials->time = shown->scene->time;
  trials->width = shown->scene->width;
  trials->height = shown->scene->height;
  trials->node = node;
  trials->load_seconds = shown->load_seconds;
  if (!read_files(trials, shown->script) || !outcome_read(&trials->shown, shown, node)) {
    trials_close(trials);
    return NULL;
  }
  count_inside(trials, shown->scene);
  capture_begin(
      &trials->kept, shown->script,
      (CaptureRequest){.parts = 1U << KEPT_FOR_SAVE, .may_copy = shown->project->has_threads});
  return trials;
}

static bool drop_answer(void *drops_all, void *value) {
  Answer *answer = value;
  if (!drops_all && answer->kind != TRIAL_ONCE) return false;
  outcome_free(&answer->outcome);
  memory_free(answer);
  return true;
}

void trials_forget(Trials *trials) { map_sweep(&trials->answers, drop_answer, NULL); }

void trials_close(Trials *trials) {
  if (!trials) return;
  for (size_t i = 0; i < trials->files.count; i++) {
    memory_free(trials->files.items[i].path);
    lua_text_free(&trials->files.items[i].text);
  }
  array_free(&trials->files);
  capture_free(&trials->kept);
  outcome_free(&trials->shown);
  array_free(&trials->marks);
  map_sweep(&trials->answers, drop_answer, trials);
  map_free(&trials->answers);
  memory_free(trials);
}

void trials_allow(Trials *trials, double seconds) {
  trials->pause_at = seconds > 0 ? clock_now() + seconds : 0;
  trials->loads_before = trials->loads;
  trials->paused = false;
}

static bool may_load(Trials *trials) {
  trials->paused |= trials->pause_at > 0 && trials->loads > trials->loads_before &&
                    clock_now() > trials->pause_at;
  trials->loads += !trials_are_over(trials);
  return !trials_are_over(trials);
}

// One load.
typedef struct {
  Trials *trials;
  Patch *patch;
  World *world;
  Error error;
} Trial;

static ReadResult read_file(void *context, const char *path, FileUse use, Budget *budget,
                            Bytes *bytes, Error *error) {
  Trial *trial = context;
  const ScriptFiles *files = &trial->trials->files;
  for (size_t file = 0; file < files->count; file++) {
    if (strcmp(files->items[file].path, path) != 0) continue;
    if (patch_text(trial->patch, files, file, bytes)) return READ_OK;
    array_free(bytes);
    error_set(error, FAULT_SCENE, "two changes overlap, or memory ran out");
    return READ_FAILED;
  }
  return file_log_read(&trial->world->files, path, use, budget, bytes, error);
}

static ReadResult fingerprint(void *trial, const char *path, uint64_t *hash, Error *error) {
  return file_log_fingerprint(&((Trial *)trial)->world->files, path, hash, error);
}

static bool should_stop(void *trial, Error *reason) {
  return time_limit_is_reached(&((Trial *)trial)->world->limit, reason);
}

static void drop_text(void *trial, const char *text, size_t size) {
  (void)trial, (void)text, (void)size;
}
static void drop_notice(void *trial, const Error *notice) { (void)trial, (void)notice; }

static bool interrupts(void *context, double seconds) {
  const Trial *trial = context;
  const Trials *trials = trial->trials;
  double spare = trials->project->has_threads ? SPARE_SECONDS : SPARE_SECONDS_IN_A_FRAME;
  return trials->cancelled ||
         (seconds > spare + SLOWER_AT_MOST * trials->load_seconds && !patch_is_empty(trial->patch));
}

static bool begin_trial(Trial *trial, TrialKind kind) {
  Trials *trials = trial->trials;
  World *world = trial->world = world_create(trials->project, &trial->error);
  if (!world) return false;
  world->host = (Host){trial, read_file, fingerprint, should_stop, drop_text, drop_notice, NULL};
  world->limit.interruption = (Interruption){interrupts, trial};
  world->scene->time = trials->time;
  world->scene->width = trials->width;
  world->scene->height = trials->height;
  if (kind == TRIAL_AFRESH) return true;
  world->kept = &trials->kept.parts[KEPT_FOR_SAVE];
  return !capture_finish(&trials->kept).failed || budget_exceeded(NULL, &trial->error);
}

static bool run_trial(Trial *trial, TrialKind kind, TrialOutcome *outcome) {
  Trials *trials = trial->trials;
  if (!begin_trial(trial, kind) || !world_load(trial->world, &trial->error) ||
      !world_trial_step(trial->world, &trial->error))
    return false;
  const Scene *scene = trial->world->scene;
  bool done = outcome_read(outcome, trial->world, trials->node);
  if (done && kind == TRIAL_PLAIN && patch_is_empty(trial->patch))
    done = node_marks_read(&trials->marks, scene);
  else if (done && kind != TRIAL_AFRESH)
    done = outcome_compare(outcome, scene, trials->node, &trials->marks, kind == TRIAL_ONCE);
  return done || budget_exceeded(NULL, &trial->error);
}

const TrialOutcome *trial_of(Trials *trials, Patch *patch, TrialKind kind) {
  uint64_t key = hash_bytes(patch_hash(patch), &kind, sizeof kind);
  Answer *answer = map_get(&trials->answers, key);
  if (answer) return &answer->outcome;
  answer = may_load(trials) ? memory_zeroed(NULL, sizeof *answer) : NULL;
  if (!answer || !map_put(NULL, &trials->answers, key, answer)) {
    memory_free(answer);
    return &NO_OUTCOME;
  }
  answer->kind = kind;
  Trial trial = {.trials = trials, .patch = patch};
  TrialOutcome *outcome = &answer->outcome;
  outcome->loaded = run_trial(&trial, kind, outcome);
  if (!outcome->loaded)
    snprintf(outcome->problem, sizeof outcome->problem, "%.190s", trial.error.message);
  world_destroy(trial.world);
  return outcome;
}

const TrialOutcome *trial_unchanged(Trials *trials) {
  Patch patch = {0};
  int loads = trials->loads;
  double began = clock_now();
  const TrialOutcome *outcome = trial_of(trials, &patch, TRIAL_PLAIN);
  if (trials->loads > loads) trials->load_seconds = clock_now() - began;
  patch_free(&patch);
  return outcome;
}

bool trial_keeps_nodes(Trials *trials, const TrialOutcome *outcome) {
  return outcome->loaded && outcome->has_node && outcome->kind == trials->shown.kind &&
         outcome->node_count == trial_unchanged(trials)->node_count;
}

const Influence *trials_influence(Trials *trials) {
  if (trials->has_influence || !may_load(trials)) return &trials->influence;
  Patch patch = {0};
  Trial trial = {.trials = trials, .patch = &patch};
  if (begin_trial(&trial, TRIAL_PLAIN))
    influence_find(&trials->influence, trial.world, trials->node);
  world_destroy(trial.world);
  patch_free(&patch);
  trials->has_influence = true;
  return &trials->influence;
}

size_t trials_file_of(const Trials *trials, SourceLine source) {
  size_t file = 0;
  while (file < trials->files.count &&
         (!source.line || trials->files.items[file].number != source.file))
    file++;
  return file;
}
