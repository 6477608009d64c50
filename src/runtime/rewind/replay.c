#include "runtime/rewind/replay.h"

#include <string.h>

#include "script/keep/kept.h"

void replay_aim(Replay *replay, size_t frame) {
  replay->segment = history_segment_for(replay->history, frame);
  replay->next = replay->history->segments.items[replay->segment].first_frame;
}

static World *create_world(const Replay *replay, const ClockLog *clocks) {
  World *world = world_create(replay->project, &(Error){0});
  if (!world) return NULL;
  world->prints = world->gives_notices = false;
  world->files.earlier = replay->files;
  world->limit.interruption = replay->interruption;
  world->os_clocks = *clocks;
  world->os_clocks.replays = true;
  return world;
}

static void take_world(Replay *replay, World *world, bool loaded) {
  world_destroy(replay->replaced);
  replay->replaced = replay->world;
  replay->world = world;
  replay->worlds++;
  replay->load_failed = !loaded;
  replay->stop_frame = replay->next;
  if (world && !loaded) world->stopped = world->scene->started = true;
}

// As runtime/reload.c did it.
static bool load_as_before(World *world, const Segment *segment) {
  const Origin *origin = &segment->origin;
  Error *error = &world->error;
  world_set_surroundings(world, &origin->at_load);
  world->carry = origin->carry;
  if (world->carry.active) world->scene->time = world->carry.taken.time;
  world->kept = &segment->kept;
  world->stored = segment->stored;
  bool done =
      (bytes_append(NULL, &world->restored, segment->restored.items, segment->restored.count) ||
       budget_exceeded(NULL, error)) &&
      world_load(world, error) && (!origin->had_trial_step || world_trial_step(world, error));
  world->kept = NULL;
  world_set_surroundings(world, &origin->at_show);
  if (done && world->carry.active)
    carry_over_catch_up(&world->carry, world->scene, &origin->latest);
  return done;
}

static void enter_segment(Replay *replay) {
  const Segment *segment = &replay->history->segments.items[replay->segment];
  replay->offset = segment->offset;
  if (segment->is_joined) return;
  replay_rest(replay);
  World *world = create_world(replay, &segment->os_clocks);
  take_world(replay, world, world && load_as_before(world, segment));
}

// The script asks for a restart where the one that was recorded did not.
static void restart(Replay *replay) {
  World *old = replay->world, *world = create_world(replay, &old->os_clocks);
  if (!world) return;
  replay_rest(replay);
  clock_log_begin_frame(&world->os_clocks);
  world_inherit(world, old, true);
  take_world(replay, world,
             world_load(world, &world->error) && world_trial_step(world, &world->error));
}

static void merge_changes(Replay *replay, const Segment *segment) {
  World *world = replay->world;
  if (!segment->has_merge || segment->merge_frame != replay->next || segment->is_joined ||
      replay->load_failed)
    return;
  world->stopped |= !kept_merge(world->script, &segment->changes, &world->error);
  if (segment->changes.count) world_note_merge(world);
}

typedef struct {
  World *world;
  Entry entry;
  Camera own_camera; // while a click goes through its recorded one
} Playback;

static PointerUse repeat_pointer(void *context, const Event *event) {
  (void)event;
  Playback *playback = context;
  const Entry *entry = &playback->entry;
  World *world = playback->world;
  change_apply(&entry->change, world);
  playback->own_camera = world->scene->camera;
  if (entry->aims) world->scene->camera = entry->camera;
  PointerUse use = entry->use;
  const Widget *widget = use.used_widget ? widget_by_name(&world->output.ui, entry->widget) : NULL;
  use.used_widget = widget;
  if (widget) use.action.id = widget->id;
  return use;
}

static void repeat_update(void *context) {
  Playback *playback = context;
  change_apply(&playback->entry.change, playback->world);
}

static void repeat_key(void *context, const Event *event) {
  (void)event;
  repeat_update(context);
}

static void read_entry(Replay *replay, Entry *entry) {
  const Input *input = &replay->world->input;
  const char *entries = replay->history->entries.items;
  *entry = (Entry){0};
  replay->offset =
      (size_t)(entry_read(entry, (vec2s){{input->x, input->y}}, entries + replay->offset) -
               entries);
}

// Gives whether the script asks anew for a restart.
static bool run_frame(Replay *replay, double elapsed) {
  World *world = replay->world;
  Playback playback;
  Entry *entry = &playback.entry;
  playback.world = world;
  clock_log_begin_frame(&world->os_clocks);
  world->os_clocks.age += elapsed;
  read_entry(replay, entry);
  if (entry->kind == ENTRY_START) {
    change_apply(&entry->change, world);
    memcpy(world->os_clocks.readings, entry->readings, sizeof entry->readings);
    read_entry(replay, entry);
  }
  StepHooks hooks = {&playback, repeat_pointer, repeat_key, repeat_update};
  Step step = step_begin(world, elapsed, &hooks);
  for (; entry->kind == ENTRY_EVENT; read_entry(replay, entry)) {
    Camera *camera = &world->scene->camera;
    if (step_event(&step, &entry->event) && entry->aims &&
        carry_over_same_camera(camera, &entry->camera))
      *camera = playback.own_camera;
  }
  StepResult result = step_finish(&step);
  replay->slowest = fmax(replay->slowest, result.seconds);
  if (result.failed) replay->stop_frame = replay->next;
  return result.restart && !entry->asked_for_restart;
}

void replay_step(Replay *replay) {
  const History *history = replay->history;
  const Segment *segments = history->segments.items;
  size_t frame = replay->next;
  replay->segment += replay->segment + 1 < history->segments.count &&
                     segments[replay->segment + 1].first_frame == frame;
  if (segments[replay->segment].first_frame == frame) enter_segment(replay);
  if (replay->world) {
    merge_changes(replay, &segments[replay->segment]);
    replay->world->limit.interruption = replay->interruption;
    replay->world->limit.keeps_timer = true;
    if (run_frame(replay, history->ends.items[frame] - history_time_before(history, frame)))
      restart(replay);
  }
  replay->next++;
}

void replay_rest(Replay *replay) {
  if (!replay->world) return;
  replay->world->limit.keeps_timer = false;
  time_limit_end(&replay->world->limit);
}

World *replay_release(Replay *replay) {
  World *world = replay->world;
  replay->world = NULL;
  world->prints = world->gives_notices = true;
  world->files.earlier = NULL;
  world->os_clocks.replays = false;
  kept_forget_dropped(world->script); // they were offered when they were first dropped
  return world;
}
