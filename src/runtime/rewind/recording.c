#include "runtime/rewind/recording.h"

#include <string.h>

static PointerUse note_pointer(void *context, const Event *event) {
  Recording *recording = context;
  const StepHooks *hooks = recording->callers;
  const World *world = recording->step.world;
  Entry *entry = &recording->entry;
  Controlled before;
  controlled_read(&before, world);
  if (hooks->pointer) entry->use = hooks->pointer(hooks->context, event);
  entry->change = change_since(&before, world);
  if (entry->use.used_widget)
    entry->widget = widget_name_of(&world->output.ui, entry->use.action.id);
  entry->aims = event->click && !entry->use.taken && !entry->use.click_taken;
  if (entry->aims) memcpy(&entry->camera, &world->scene->camera, sizeof entry->camera);
  return entry->use;
}

static void note_key(void *context, const Event *event) {
  Recording *recording = context;
  const StepHooks *hooks = recording->callers;
  Controlled before;
  controlled_read(&before, recording->step.world);
  if (hooks->key) hooks->key(hooks->context, event);
  recording->entry.change = change_since(&before, recording->step.world);
}

static void note_update(void *context) {
  Recording *recording = context;
  const StepHooks *hooks = recording->callers;
  Controlled before;
  controlled_read(&before, recording->step.world);
  if (hooks->update) hooks->update(hooks->context);
  recording->entry.change = change_since(&before, recording->step.world);
}

// A camera that was fitted would be fitted otherwise to another script's scene, and the pointer
// would then lie on other things.
static bool has_fresh_fit(const History *history, const World *world) {
  const TopLevelValues *declared = &world->carry.declared;
  return history->ends.count ==
             history->segments.items[history->segments.count - 1].first_frame + 1 &&
         (!declared->values.camera.placed || declared->fit_aspect > 0) &&
         !world->script_moves_camera;
}

void recording_begin(Recording *recording, History *history, World *world, double elapsed,
                     const StepHooks *hooks) {
  double began = history_time_before(history, history->ends.count);
  *recording = (Recording){
      .history = history,
      .callers = hooks,
      .hooks = {recording, note_pointer, note_key, note_update},
      .end = began + fmin(elapsed, LONGEST_STEP),
      .at_start = change_since(&history->left, world),
      .is_idle = world->has_run && world->scene->settings.paused,
  };
  if (has_fresh_fit(history, world)) change_add_pose(&recording->at_start, world);
  history->frame.count = 0;
  clock_log_begin_frame(&world->os_clocks);
  // The step is the difference that a replay will find, to the last bit.
  recording->step = step_begin(world, recording->end - began, &recording->hooks);
}

static void add_mark(const Recording *recording, MarkKind kind) {
  history_add_mark(recording->history, kind, recording->history->ends.count, recording->end);
}

static bool deserves_mark(const Event *event) {
  Key key = event->press.key;
  return event->kind == EVENT_KEY_DOWN && !event->repeat &&
         ((key < KEY_SHIFT && key != KEY_ESCAPE) || key_is_of_pad(key));
}

void recording_event(Recording *recording, Event event) {
  const Input *input = &recording->step.world->input;
  vec2s pointer = {{input->x, input->y}};
  Entry *entry = &recording->entry;
  *entry = (Entry){.kind = ENTRY_EVENT};
  if (!step_event(&recording->step, &event)) return;
  entry->event = event;
  recording->is_idle = false;
  recording->failed |= !entry_write(entry, pointer, &recording->history->frame);
  if (deserves_mark(&event)) add_mark(recording, MARK_KEY);
  if (entry->aims || entry->use.used_widget) add_mark(recording, MARK_CLICK);
}

static bool write_start(const Recording *recording, Bytes *bytes) {
  const ClockReadings *readings = recording->step.world->os_clocks.readings;
  if (!recording->at_start.mask && !readings[OS_TIME].count && !readings[OS_CLOCK].count)
    return true;
  Entry start = {.kind = ENTRY_START, .change = recording->at_start};
  memcpy(start.readings, readings, sizeof start.readings);
  return entry_write(&start, (vec2s){0}, bytes);
}

StepResult recording_finish(Recording *recording) {
  History *history = recording->history;
  const World *world = recording->step.world;
  Entry *entry = &recording->entry;
  *entry = (Entry){.kind = ENTRY_END};
  StepResult result = step_finish(&recording->step);
  Segment *segment = &history->segments.items[history->segments.count - 1];
  // A pause would only be a stretch of the bar in which nothing happens.
  if (recording->is_idle && !result.failed && !result.restart &&
      history->ends.count > segment->first_frame && !change_since(&history->left, world).mask)
    return result;
  controlled_read(&history->left, world);
  segment->slowest = fmax(segment->slowest, result.seconds);
  if (result.failed) add_mark(recording, MARK_ERROR);
  entry->asked_for_restart = result.restart;
  Bytes start = {0};
  if (!recording->failed && write_start(recording, &start) &&
      entry_write(entry, (vec2s){0}, &history->frame))
    history_add_frame(history, recording->end, &start);
  else
    history_clear(history);
  array_free(&start);
  return result;
}
