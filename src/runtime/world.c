#include "runtime/world.h"

#include <string.h>

#include "base/text.h"
#include "platform/clock.h"
#include "platform/console.h"
#include "platform/cores.h"
#include "scene/node/matrices.h"

static ReadResult tell_listener(const World *world, const char *path, ReadResult result) {
  const ReadListener *listener = &world->project->settings.listener;
  if (listener->note && result == READ_OK) listener->note(listener->context, path);
  return result;
}

static const size_t MOST_HELD_TEXT = 16 * MEBIBYTE;

static ReadResult read_file(void *world, const char *path, FileUse use, Budget *budget,
                            Bytes *bytes, Error *error) {
  FileLog *log = &((World *)world)->files;
  return tell_listener(world, path, file_log_read(log, path, use, budget, bytes, error));
}

static ReadResult fingerprint(void *world, const char *path, uint64_t *hash, Error *error) {
  FileLog *log = &((World *)world)->files;
  return tell_listener(world, path, file_log_fingerprint(log, path, hash, error));
}

static bool should_stop(void *world, Error *reason) {
  return time_limit_is_reached(&((World *)world)->limit, reason);
}

static void allow_for_loading(void *world) { ((World *)world)->limit.work = WORK_TOP_LEVEL; }

static void print(void *world, const char *text, size_t size) {
  if (((World *)world)->prints) fwrite(text, 1, size, stdout);
}

static void notice(void *context, const Error *what) {
  World *world = context;
  if (!world->gives_notices) return;
  console_notice(what);
  if (world->notice_count == COUNT_OF(world->notices)) return;
  char line[16] = "", text[2 * sizeof *world->notices];
  if (what->line > 0) snprintf(line, sizeof line, ":%d", what->line);
  snprintf(text, sizeof text, "%.200s%s%s%.280s", path_name(what->file), line,
           what->file[0] ? ": " : "", what->message);
  text_copy(world->notices[world->notice_count++], sizeof *world->notices, text, strlen(text));
}

World *world_create(const Project *project, Error *error) {
  World *world = memory_require(NULL, sizeof *world, error);
  if (!world) return NULL;
  world->project = project;
  world->budget.limit = project->settings.memory;
  world->host =
      (Host){world, read_file, fingerprint, should_stop, print, notice, allow_for_loading};
  world->limit.timeout = project->settings.timeout;
  world->limit.polled = !project->has_threads;
  world->files.access = &project->access;
  world->files.room = project->keeps_history ? MOST_HELD_TEXT : 0;
  world->handover.retains = project->keeps_history;
  world->prints = world->gives_notices = true;
  world->scene = scene_create(&world->budget, error);
  if (!world->scene) {
    memory_free(world);
    return NULL;
  }
  world->scene->width = (float)project->settings.width;
  world->scene->height = (float)project->settings.height;
  return world;
}

void world_empty(World *world) {
  script_destroy(world->script);
  ui_free(&world->output.ui);
  scene_destroy(world->scene);
  handover_free(&world->handover);
  array_free(&world->restored);
  world->script = NULL;
  world->scene = NULL;
}

void world_destroy(World *world) {
  if (!world) return;
  world_empty(world);
  file_log_free(&world->files);
  memory_free(world);
}

Surroundings world_surroundings(const World *world) {
  return (Surroundings){world->scene->width, world->scene->height, world->input, world->controls,
                        world->clock};
}

void world_set_surroundings(World *world, const Surroundings *surroundings) {
  world->scene->width = surroundings->width;
  world->scene->height = surroundings->height;
  world->input = surroundings->input;
  world->controls = surroundings->controls;
  world->clock = surroundings->clock;
}

static void take_size_and_input(World *world, const World *old) {
  // A replay knows nothing of the time before the first script.
  if (!old->script && world->project->settings.fixed_step) return;
  Surroundings surroundings = world_surroundings(old);
  world_set_surroundings(world, &surroundings);
  input_begin_frame(&world->input);
}

void world_inherit(World *world, World *old, bool afresh) {
  const Project *project = world->project;
  take_size_and_input(world, old);
  if (!old->script) return;
  if (!afresh) carry_over_begin(&world->carry, world->scene, &old->carry, old->scene);
  // On the fixed step, nothing may arrive in whichever frame it happens to.
  handover_begin(&world->handover, old->script, afresh ? KEPT_FOR_RESTART : KEPT_FOR_SAVE,
                 project->has_threads && !project->settings.fixed_step);
}

static bool fit_camera(Scene *scene) {
  if (scene->camera.placed) return false;
  scene_refresh(scene);
  if (box_is_empty(scene->bounds)) return false;
  camera_place(&scene->camera, node_bounds(scene, NODE_ROOT), scene->width / scene->height);
  return true;
}

bool world_load(World *world, Error *error) {
  const Project *project = world->project;
  Scene *scene = world->scene;
  world->origin = (Origin){.at_load = world_surroundings(world), .carry = world->carry};
  ScriptSetup setup = {
      .path = project->main_file.text,
      .arguments = (const char *const *)project->settings.arguments,
      .argument_count = project->settings.argument_count,
      .scene = scene,
      .output = &world->output,
      .size_is_fixed = project->settings.size_given,
      .input = &world->input,
      .clocks = project->keeps_history ? &world->os_clocks : NULL,
      .host = &world->host,
      .polls_limit = world->limit.polled,
      .assets = project->assets,
      .cores = cores_available(),
      .observer = world->observer,
      .kept = world->kept ? world->kept : handover_receive(&world->handover, error),
      .stored = world->stored,
      .restored = &world->restored,
  };
  if (!setup.kept) return false;
  world->script = script_create(&setup, error);
  bool done = world->script &&
              time_limit_begin(&world->limit, world->script, WORK_TOP_LEVEL, error) &&
              script_run(world->script, error);
  time_limit_end(&world->limit);
  if (!done) return false;
  world->load_seconds = clock_now() - world->limit.began;

  scene->started = true;
  carry_over_apply(&world->carry, scene, &world->output);
  world->first_fit.unfitted = scene->camera;
  world->first_fit.pending = fit_camera(scene);
  world->first_fit.fitted = scene->camera;
  world->first_fit.revision = scene_revision(scene);
  return true;
}

bool world_catch_up(World *world, World *old, Error *error) {
  take_size_and_input(world, old);
  world->origin.at_show = world_surroundings(world);
  world->origin.latest = carry_over_values(old->scene);
  if (world->carry.active) carry_over_catch_up(&world->carry, world->scene, &world->origin.latest);
  handover_catch_up(&world->handover, old->script);
  return world_finish_catching_up(world, false, error);
}

bool world_finish_catching_up(World *world, bool waits, Error *error) {
  bool changed = false;
  bool done = handover_merge(&world->handover, world->script, waits, &changed, error);
  if (changed) world_note_merge(world);
  return done;
}

void world_note_merge(World *world) {
  // The last frame saw the older values, and while paused no later frame would show these.
  if (world->scene->settings.paused) world->has_run = false;
  world->may_have_changes = true;
}

void world_end_frame(World *world) {
  Scene *scene = world->scene;
  FirstFit *fit = &world->first_fit;
  // Many scripts lay things out in on_update, so the first frame has the last word on the fit.
  if (fit->pending && fit->revision != scene_revision(scene) &&
      carry_over_same_pose(&fit->fitted, &scene->camera))
    camera_copy_pose(&scene->camera, &fit->unfitted);
  fit->pending = false;
  fit_camera(scene);
  scene_end_frame(scene);
  world->has_run = true;
}
