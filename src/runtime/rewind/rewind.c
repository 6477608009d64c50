#include "runtime/rewind/rewind.h"

#include <string.h>

#include "platform/clock.h"
#include "runtime/rewind/recording.h"

// In seconds.
static const double SLICE = 0.012;        // of work in one of the window's frames
static const double CLOSING_WAIT = 0.5;   // for which input waits for the world that plays on
static const double PREPARED_AHEAD = 1.2; // of a step back, even by a second
static const double TRAIL_REACH = 1.5;    // to each side of the playhead

void rewind_init(Rewind *rewind, Reloader *reloader,
                 void (*show)(void *context, World *world, bool has_new_code), void *context) {
  *rewind = (Rewind){.past = {reloader, &rewind->history, show, .context = context}};
}

static void close_past(Rewind *rewind, bool plays_on, Events *missed) {
  tracer_clear(&rewind->tracer);
  rewind->is_open = rewind->is_playing = rewind->is_busy = false;
  past_close(&rewind->past, plays_on, missed);
}

void rewind_close(Rewind *rewind) {
  rewind->wants_open = false;
  if (rewind->is_open) close_past(rewind, false, &rewind->events);
}

void rewind_free(Rewind *rewind) {
  rewind_close(rewind);
  history_clear(&rewind->history);
  array_free(&rewind->events);
}

void rewind_note_world(Rewind *rewind, World *world) {
  LoadReason reason = rewind->past.reloader->reason;
  if (!world->project->keeps_history || !world->script || reason == LOAD_REWIND) return;
  if (reason == LOAD_RESTART) history_clear(&rewind->history);
  history_begin_segment(&rewind->history, world, reason);
}

static size_t last_frame(const Rewind *rewind) { return rewind->history.ends.count - 1; }
static double time_of(const Rewind *rewind, size_t frame) {
  return rewind->history.ends.items[frame];
}

double rewind_time(const Rewind *rewind) { return time_of(rewind, rewind->playhead); }

bool rewind_toggle(Rewind *rewind) {
  if (!rewind->history.ends.count) return false;
  rewind->wants_open = !rewind->wants_open;
  rewind->is_playing = rewind->drops_past = false;
  rewind->closing_time = 0;
  return true;
}

void rewind_abandon(Rewind *rewind) {
  rewind->wants_open = false;
  rewind->drops_past = true;
}

static size_t frame_at(const Rewind *rewind, double time) {
  return time <= rewind->history.began ? 0 : history_frame_at(&rewind->history, time);
}

void rewind_move_to(Rewind *rewind, double time) {
  rewind->playhead = frame_at(rewind, time);
  rewind->is_playing = false;
}

void rewind_move_by_frames(Rewind *rewind, int frames) {
  rewind->playhead =
      (size_t)fmin(fmax((double)rewind->playhead + frames, 0), (double)last_frame(rewind));
  rewind->is_playing = false;
}

void rewind_toggle_playing(Rewind *rewind) {
  rewind->is_playing = !rewind->is_playing;
  if (!rewind->is_playing) return;
  size_t first = rewind->has_range ? rewind->range[0] : 0;
  size_t last = rewind->has_range ? rewind->range[1] : last_frame(rewind);
  if (rewind->playhead < first || rewind->playhead >= last) rewind->playhead = first;
  rewind->play_time = rewind_time(rewind);
}

void rewind_mark_range(Rewind *rewind, double from, double to) {
  rewind->range[0] = frame_at(rewind, fmin(from, to));
  rewind->range[1] = frame_at(rewind, fmax(from, to));
  rewind->has_range = rewind->range[0] < rewind->range[1];
}

TrailRequest rewind_trail_span(const Rewind *rewind) {
  if (rewind->has_range)
    return (TrailRequest){rewind->traced, time_of(rewind, rewind->range[0]),
                          time_of(rewind, rewind->range[1])};
  return (TrailRequest){rewind->traced, rewind_time(rewind) - TRAIL_REACH,
                        rewind_time(rewind) + TRAIL_REACH};
}

// It never runs ahead of what is shown, so a slow scene plays slowly.
static void play(Rewind *rewind, double elapsed) {
  size_t last = rewind->has_range ? rewind->range[1] : last_frame(rewind);
  if (rewind->playhead >= last) {
    rewind->is_playing = rewind->has_range;
    if (rewind->has_range) rewind->playhead = rewind->range[0];
    rewind->play_time = rewind_time(rewind);
    return;
  }
  rewind->play_time += fmin(elapsed, LONGEST_STEP);
  size_t frame = history_frame_at(&rewind->history, rewind->play_time);
  rewind->playhead = frame < last ? frame : last;
}

// Readies the world that the next seek is likely to need. True if there is more to do.
static bool prepare(Rewind *rewind, double deadline) {
  const History *history = &rewind->history;
  Past *past = &rewind->past;
  if (rewind->is_playing) {
    size_t next = history_next_load(history, rewind->playhead);
    if (rewind->has_range && next > rewind->range[1])
      return past_prepare(past, rewind->range[0], rewind->range[0], deadline);
    return next <= last_frame(rewind) && past_prepare(past, next, next, deadline);
  }
  // Without threads a load holds up the window, which is too much for a guess.
  if (rewind->playhead == 0 || !past->reloader->world->project->has_threads) return false;
  size_t last = rewind->playhead - 1,
         frame = history_frame_at(history, rewind_time(rewind) - PREPARED_AHEAD);
  size_t first = history->segments.items[history_segment_for(history, last)].first_frame;
  return past_prepare(past, frame > first ? frame : first, last, deadline);
}

static void follow_playhead(Rewind *rewind, double elapsed) {
  Past *past = &rewind->past;
  double deadline = clock_now() + SLICE;
  if (past_has_save(past)) {
    tracer_cancel(&rewind->tracer);
    past_take_save(past);
  }
  if (rewind->is_playing && past_shows(past, rewind->playhead)) play(rewind, elapsed);
  past_approach(past, rewind->playhead, deadline);
  bool shows = past_shows(past, rewind->playhead);
  // The first step of a seek has the time that the window slept for.
  rewind->seeking = shows ? 0 : rewind->seeking + (rewind->is_busy ? elapsed : 0);
  rewind->is_busy = !shows || rewind->is_playing;
  if (!shows || !rewind->wants_open) return;
  rewind->is_busy |= tracer_follow(&rewind->tracer, past, rewind_trail_span(rewind), deadline);
  rewind->is_busy |= prepare(rewind, deadline);
}

static void drop_events(Events *events, size_t count) {
  events->count -= count;
  if (events->count) memmove(events->items, events->items + count, events->count * sizeof(Event));
}

// Call once for each event. A key that is held goes on being pressed.
static bool repeats_closing_key(Rewind *rewind, const Event *event) {
  bool is_key = event->kind == EVENT_KEY_DOWN || event->kind == EVENT_KEY_UP;
  if (!is_key || !rewind->closing_key || event->press.key != rewind->closing_key) return false;
  if (event->kind == EVENT_KEY_UP) rewind->closing_key = KEY_NONE;
  return event->kind == EVENT_KEY_DOWN;
}

// This and the next leave the events that come after one which opens or closes the timeline.
static StepResult step_live(Rewind *rewind, double elapsed, Events *events,
                            const StepHooks *hooks) {
  World *world = rewind->past.reloader->world;
  history_follow(&rewind->history, world);
  if (!rewind->history.segments.count) {
    StepResult result = world_step(world, elapsed, events, hooks);
    events->count = 0;
    return result;
  }
  Recording recording;
  recording_begin(&recording, &rewind->history, world, elapsed, hooks);
  size_t taken = 0;
  for (; taken < events->count && !rewind->wants_open; taken++)
    if (!repeats_closing_key(rewind, &events->items[taken]))
      recording_event(&recording, events->items[taken]);
  drop_events(events, taken);
  return recording_finish(&recording);
}

static void step_view(Rewind *rewind, double elapsed, const StepHooks *hooks) {
  Step step = step_begin(rewind->past.reloader->preview, elapsed, hooks);
  size_t taken = 0;
  while (taken < rewind->events.count &&
         (rewind->wants_open || rewind->closing_time > CLOSING_WAIT)) {
    Event *event = &rewind->events.items[taken++];
    bool wanted_open = rewind->wants_open;
    if (!repeats_closing_key(rewind, event)) step_event(&step, event);
    if (wanted_open && !rewind->wants_open && event->kind == EVENT_KEY_DOWN)
      rewind->closing_key = event->press.key;
  }
  drop_events(&rewind->events, taken);
  step_finish(&step);
}

// The keys that are held as it closes must not reach the window again, so there are no hooks.
static StepResult play_on(Rewind *rewind) {
  Events missed = {0};
  close_past(rewind, !rewind->drops_past, &missed);
  StepResult result =
      missed.count ? step_live(rewind, 0, &missed, &(StepHooks){0}) : (StepResult){0};
  array_free(&missed);
  return result;
}

static void open_past(Rewind *rewind) {
  rewind->is_open = rewind->wants_open = past_open(&rewind->past);
  rewind->has_range = false;
  rewind->seeking = 0;
  rewind->playhead = last_frame(rewind);
}

StepResult rewind_step(Rewind *rewind, double elapsed, Events *events, const StepHooks *hooks) {
  Reloader *reloader = rewind->past.reloader;
  if (!reloader->world->project->keeps_history)
    return world_step(reloader->world, elapsed, events, hooks);
  for (size_t i = 0; i < events->count; i++)
    (void)array_push(NULL, &rewind->events, events->items[i]);
  if (rewind->wants_open && !rewind->is_open && !reloader_is_restarting(reloader))
    open_past(rewind);
  if (!rewind->is_open) return step_live(rewind, elapsed, &rewind->events, hooks);
  step_view(rewind, elapsed, hooks);
  if (!rewind->drops_past) follow_playhead(rewind, elapsed);
  if (rewind->wants_open) return (StepResult){0};
  rewind->closing_time += elapsed;
  bool is_ready = past_shows(&rewind->past, rewind->playhead) && !reloader->pending;
  return rewind->drops_past || is_ready ? play_on(rewind) : (StepResult){0};
}

bool rewind_is_busy(const Rewind *rewind) {
  return rewind->is_busy || rewind->is_open != rewind->wants_open || rewind->events.count > 0;
}
