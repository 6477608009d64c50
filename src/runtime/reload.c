#include "runtime/reload.h"

#include <string.h>

#include "platform/clock.h"
#include "platform/console.h"
#include "runtime/step.h"

static const double STUCK_AFTER = 1; // from then on a save may cut a handler short

static Watch watch_files(Reloader *reloader, double now) {
  FileLog *running = &reloader->world->files;
  FileLog *newest = reloader->load ? &reloader->load->world->files : running;
  Watch watch = watcher_poll(&reloader->watcher, newest, running, now);
  reloader->save_seen |= watch == WATCH_CHANGED;
  return watch;
}

// While a script holds the caller's thread, nothing else can notice a save or a request to close.
static bool interrupts_load(void *context, double seconds) {
  (void)seconds;
  Reloader *reloader = context;
  watch_files(reloader, clock_now());
  return reloader->save_seen || reloader->hooks.is_closing(reloader->hooks.context);
}

static bool interrupts_frame(void *context, double seconds) {
  const ReloadHooks *hooks = &((Reloader *)context)->hooks;
  return seconds > STUCK_AFTER ? interrupts_load(context, seconds)
                               : hooks->is_closing(hooks->context);
}

static bool is_afresh(LoadReason reason) {
  return reason == LOAD_RESTART || reason == LOAD_SCRIPT_RESTART;
}

static bool is_requested(LoadReason reason) { return is_afresh(reason) || reason == LOAD_RESTORE; }

static void notify(const Reloader *reloader, const char *text, bool is_important) {
  reloader->hooks.notice(reloader->hooks.context, text, is_important);
}

static void report_problem(const Reloader *reloader, const Error *problem) {
  console_notice(problem);
  notify(reloader, problem->message, true);
}

static void report_news(Reloader *reloader) {
  AutosaveNews news;
  if (!autosave_take_news(&reloader->autosave, &news)) return;
  for (size_t i = 0; i < news.problem_count; i++) report_problem(reloader, &news.problems[i]);
  if (news.has_offer) notify(reloader, "F8 brings back the earlier kept values", true);
}

static void finish_catching_up(Reloader *reloader, bool waits) {
  Error error;
  if (world_finish_catching_up(reloader->world, waits, &error)) return;
  error_set(&error, error.fault, "what was kept during the load is lost: %s", error.message);
  report_problem(reloader, &error);
}

static void write_values(Reloader *reloader, AutosaveRequest request) {
  World *world = reloader->world;
  const Project *project = world->project;
  world->may_have_changes = false;
  // With neither, nothing could ever read them.
  if (world->script && (project->uses_storage || project->settings.input))
    autosave_write(&reloader->autosave, world->script, request);
}

// Gives the world that was on show, whose values are held first if the new one will lack them.
static World *show(Reloader *reloader, World *world, LoadReason reason) {
  World *old = reloader->world;
  // A game that restarts itself at every turn must not push out all else that is held.
  bool repeats = reason == LOAD_SCRIPT_RESTART && reloader->reason == reason;
  AutosaveRequest request = {.drops_all =
                                 (is_requested(reason) && !repeats) || reason == LOAD_REWIND,
                             .drops_store = reason == LOAD_REWIND,
                             .keeps_order = reason == LOAD_RESTORE};
  if (old && old->script && (request.drops_all || kept_has_dropped(old->script)))
    write_values(reloader, request);
  reloader->world = world;
  reloader->reason = reason;
  reloader->failed &= reason == LOAD_REWIND;
  reloader->hooks.show(reloader->hooks.context, world);
  world->may_have_changes = true;
  if (reason == LOAD_RESTORE)
    write_values(reloader,
                 (AutosaveRequest){.keeps_order = true, .restored = reloader->restored_name});
  return old;
}

static World *create_world(Reloader *reloader, LoadReason reason, Error *error) {
  finish_catching_up(reloader, true);
  World *old = reloader->preview ? reloader->preview : reloader->world;
  World *world = world_create(old->project, error);
  if (!world) return NULL;
  world->prints = !reloader->preview;
  world_inherit(world, old, is_afresh(reason));
  if (!old->script) world->stored = &reloader->autosave.stored;
  const Bytes *restored = &reloader->restored;
  if (reason != LOAD_RESTORE ||
      bytes_append(NULL, &world->restored, restored->items, restored->count))
    return world;
  world_destroy(world);
  budget_exceeded(NULL, error);
  return NULL;
}

static void run_load(void *context) {
  Load *load = context;
  World *world = load->world;
  load->succeeded = world_load(world, &load->error) &&
                    (!load->has_trial_step || world_trial_step(world, &load->error));
  if (!load->succeeded) world_empty(world);
  if (!world->limit.interrupted && !world->limit.cancelled) assets_sweep(world->project->assets);
  load->ended = true;
}

static void destroy_load(void *context) {
  Load *load = context;
  job_wait(load->job);
  world_destroy(load->world);
  job_wait(load->earlier_cleanup);
  memory_free(load);
}

// Cancels the load and destroys it, with whichever world it holds by now.
static void discard(Reloader *reloader, Load *load) {
  load->world->limit.cancelled = true;
  load->earlier_cleanup = reloader->cleanup;
  reloader->cleanup = job_start(load->world->project->has_threads, destroy_load, load);
}

static void discard_load(Reloader *reloader) {
  if (reloader->load) discard(reloader, reloader->load);
  reloader->load = NULL;
}

void reloader_discard_world(Reloader *reloader, World *world) {
  Load *load = world ? memory_zeroed(NULL, sizeof *load) : NULL;
  if (!load) {
    world_destroy(world);
    return;
  }
  load->world = world;
  discard(reloader, load);
}

Interruption reloader_interruption(Reloader *reloader) {
  return (Interruption){interrupts_frame, reloader};
}

void reloader_begin_preview(Reloader *reloader) {
  finish_catching_up(reloader, true);
  reloader->preview = reloader->world;
}

void reloader_end_preview(Reloader *reloader, World *successor, bool had_save) {
  reloader->preview = NULL;
  if (!successor) {
    reloader->save_seen |= had_save || reloader->pending;
    return;
  }
  successor->limit.interruption = reloader_interruption(reloader);
  reloader_discard_world(reloader, show(reloader, successor, LOAD_REWIND));
  if (reloader->failed) return;
  discard_load(reloader);
  // The past ran silently, so what was last reported is of the world that has gone.
  console_load_shown(NULL);
  if (successor->stopped) console_fault(&successor->error);
}

bool reloader_open(Reloader *reloader, Project *project, ReloadHooks hooks, Error *error) {
  *reloader = (Reloader){.hooks = hooks};
  World *world =
      autosave_open(&reloader->autosave, project, error) ? world_create(project, error) : NULL;
  if (world) show(reloader, world, LOAD_FIRST);
  return world;
}

void reloader_write_values(Reloader *reloader) {
  if (!reloader->world || !reloader->world->project->uses_storage) return;
  finish_catching_up(reloader, true);
  write_values(reloader, (AutosaveRequest){.is_routine = true});
  autosave_wait(&reloader->autosave);
  report_news(reloader);
}

void reloader_close(Reloader *reloader) {
  discard_load(reloader);
  job_wait(reloader->cleanup);
  watcher_free(&reloader->watcher);
  world_destroy(reloader->world);
  autosave_close(&reloader->autosave);
  array_free(&reloader->restored);
}

bool reloader_choose_restored(Reloader *reloader, int64_t frame) {
  Script *script = reloader->world->script;
  finish_catching_up(reloader, true);
  if (script && kept_has_dropped(script)) write_values(reloader, (AutosaveRequest){0});
  array_free(&reloader->restored);
  if (autosave_choose_restored(&reloader->autosave, frame, &reloader->restored,
                               &reloader->restored_name))
    return true;
  notify(reloader, "There are no kept values to bring back", false);
  return false;
}

bool reloader_load_now(Reloader *reloader, LoadReason reason, Error *error) {
  World *old = reloader->world, *world = create_world(reloader, reason, error);
  bool done = world && world_load(world, error) && world_catch_up(world, old, error);
  world_destroy(done ? show(reloader, world, reason) : world);
  assets_sweep(reloader->world->project->assets);
  return done;
}

static void report_failure(Reloader *reloader, LoadReason reason, const Error *error) {
  // While the files are broken, a script may go on asking for a restart in every frame.
  const Error *shown = &reloader->error;
  bool told = is_afresh(reason) && reloader->failed && shown->line == error->line &&
              !strcmp(shown->file, error->file) && !strcmp(shown->message, error->message);
  reloader->failed = true;
  reloader->error = *error;
  if (!told) console_fault(error);
}

bool reloader_is_restarting(const Reloader *reloader) {
  return reloader->load && reloader->pending && is_requested(reloader->load->reason);
}

void reloader_start(Reloader *reloader, LoadReason reason, double now) {
  const Project *project = reloader->world->project;
  bool has_save = reloader->save_seen || (reloader->load && reloader->load->has_save);
  discard_load(reloader);
  console_load_began();
  Error error;
  World *world = create_world(reloader, reason, &error);
  Load *load = world ? memory_require(NULL, sizeof *load, &error) : NULL;
  reloader->load = load;
  reloader->pending = load;
  reloader->save_seen = reloader->has_tried_save = false;
  if (!load) {
    world_destroy(world);
    report_failure(reloader, reason, &error);
    return;
  }
  load->world = world;
  load->reason = reason;
  load->has_save = has_save;
  load->began = now;
  // A replay must meet a fresh script in the very frame in which the recording did.
  load->has_trial_step =
      reloader->world->script && !(is_requested(reason) && project->settings.fixed_step);
  if (!project->has_threads) world->limit.interruption = (Interruption){interrupts_load, reloader};
  load->job = job_start(project->has_threads, run_load, load);
}

static void report_success(const Reloader *reloader, const Load *load, double now) {
  const Project *project = reloader->world->project;
  const char *verb = load->reason == LOAD_SAVE ? "reloaded"
                     : is_afresh(load->reason) ? "restarted"
                                               : "restored";
  char report[sizeof project->main_file + 64];
  snprintf(report, sizeof report, "%s %s in %.0f ms", verb, project->main_file.text,
           (now - load->began) * 1000);
  console_load_shown(load->reason == LOAD_FIRST ? NULL : report);
  if (load->reason == LOAD_SAVE) notify(reloader, "Reloaded", false);
  if (load->reason == LOAD_RESTORE) notify(reloader, "Brought back kept values", false);
}

// False if its scene is still being prepared.
static bool finish_load(Reloader *reloader, double now) {
  Load *load = reloader->load;
  World *world = load->world;
  bool finished = true;
  bool good = load->succeeded && reloader->hooks.prepare(reloader->hooks.context, world->scene,
                                                         &finished, &load->error);
  if (good && !finished) return false;
  reloader->pending = false;
  const CaptureOutcome *carried = &world->handover.outcome;
  if (good && carried->has_fault) report_problem(reloader, &carried->error);
  if (good && reloader->preview) {
    reloader->failed = false;
    reloader->has_tried_save = true;
    report_success(reloader, load, now);
    return true;
  }
  if (!good || !world_catch_up(world, reloader->world, &load->error)) {
    world_empty(world);
    if (!world->limit.interrupted) report_failure(reloader, load->reason, &load->error);
    return true;
  }
  world->limit.interruption = reloader_interruption(reloader);
  reloader->saves_shown += load->has_save && reloader->world->script;
  load->world = show(reloader, world, load->reason);
  report_success(reloader, load, now);
  discard_load(reloader);
  return true;
}

bool reloader_has_work(Reloader *reloader, double now) {
  watch_files(reloader, now);
  return reloader->save_seen || (reloader->pending && reloader->load->ended);
}

static void follow_values(Reloader *reloader, double now) {
  World *world = reloader->world;
  finish_catching_up(reloader, false);
  if (!world->has_run || world->handover.has_changes_due) return;
  // What an edit has dropped is offered at once.
  if (world->may_have_changes && world->script &&
      (autosave_is_due(&reloader->autosave, now) || kept_has_dropped(world->script)))
    write_values(reloader, (AutosaveRequest){.is_routine = true});
  report_news(reloader);
}

bool reloader_poll(Reloader *reloader, double now) {
  follow_values(reloader, now);
  // Read before the files are looked at, or a late save could be missed.
  bool ended = reloader->pending && reloader->load->ended;
  bool quiet = watch_files(reloader, now) == WATCH_QUIET;
  bool finishes = ended && quiet && !reloader->save_seen && finish_load(reloader, now);
  if (reloader->save_seen && !reloader->world->handover.has_changes_due)
    reloader_start(reloader, reloader_is_restarting(reloader) ? reloader->load->reason : LOAD_SAVE,
                   now);
  if (quiet && !reloader->pending) reloader->save_began = 0;
  if (!quiet && reloader->save_began == 0) reloader->save_began = now;
  return finishes;
}

// The end of a load is polled for too, often enough to add little to its time.
double reloader_interval(const Reloader *reloader, double now) {
  if (!reloader->pending) return watcher_interval(&reloader->watcher);
  if (reloader->load->ended) return 0.001;
  return now - reloader->load->began < 0.05 ? 0.001 : 0.004;
}
