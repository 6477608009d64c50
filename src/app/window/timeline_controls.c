#include "app/window/timeline_controls.h"

static const double SLOW_SEEK = 0.15; // seconds; a quicker one would only make the bar flicker

TimelineState timeline_state(const Rewind *rewind) {
  if (!rewind->is_open) return (TimelineState){0};
  const History *history = &rewind->history;
  const double *times = history->ends.items;
  TrailRequest span = rewind_trail_span(rewind);
  TimelineState state = {
      .is_open = true,
      .start = history->began,
      .end = history_time_before(history, history->ends.count),
      .playhead = rewind_time(rewind),
      .is_playing = rewind->is_playing,
      .has_range = rewind->has_range,
      .is_seeking = rewind->seeking > SLOW_SEEK,
      .marks = &history->marks,
      .trail = {&rewind->tracer.trail, &rewind->tracer.earlier, span.from, span.to,
                rewind_time(rewind)},
  };
  for (int i = 0; i < 2 && rewind->has_range; i++) state.range[i] = times[rewind->range[i]];
  if (!state.is_seeking) return state;
  state.progress = past_progress(&rewind->past, rewind->playhead);
  double first =
      times[history->segments.items[history_segment_for(history, rewind->playhead)].first_frame];
  state.reached = first + state.progress * (state.playhead - first);
  return state;
}

void timeline_act(Rewind *rewind, TimelineAction action) {
  if (!rewind->is_open) return;
  switch (action.command) {
  case TIMELINE_NOTHING: break;
  case TIMELINE_BACK: rewind_move_by_frames(rewind, -1); break;
  case TIMELINE_PLAY: rewind_toggle_playing(rewind); break;
  case TIMELINE_FORWARD: rewind_move_by_frames(rewind, 1); break;
  case TIMELINE_CLOSE: rewind_toggle(rewind); break;
  case TIMELINE_MARK: rewind_mark_range(rewind, action.from, action.to); // fall through
  case TIMELINE_MOVE: rewind_move_to(rewind, action.to); break;
  }
}

static void toggle(Rewind *rewind, Hud *hud, double now) {
  // A recording's frames must be those of its replay, and so have no notices.
  if (rewind->past.reloader->world->project->settings.fixed_step)
    fputs("mooncube: there is no timeline while input is recorded or replayed\n", stderr);
  else if (!rewind_toggle(rewind))
    hud_notice(hud, "Nothing has run yet, so there is nothing to rewind", now);
}

static void step(Rewind *rewind, int way, bool by_second) {
  if (by_second)
    rewind_move_to(rewind, rewind_time(rewind) + way);
  else
    rewind_move_by_frames(rewind, way);
}

bool timeline_press_key(Rewind *rewind, Hud *hud, const Event *event, double now) {
  Key key = event->press.key;
  if (event->modifiers & (MOD_CTRL | MOD_ALT | MOD_SUPER)) return false;
  if (key == KEY_F(9) && !event->repeat) toggle(rewind, hud, now);
  if ((key == KEY_F(5) || key == KEY_F(8)) && !event->repeat) rewind_abandon(rewind);
  if (!rewind->is_open) return false;
  switch (key) {
  case KEY_LEFT: step(rewind, -1, event->modifiers & MOD_SHIFT); break;
  case KEY_RIGHT:
  case KEY_F(7): step(rewind, 1, event->modifiers & MOD_SHIFT); break;
  case KEY_HOME: rewind_move_to(rewind, -INFINITY); break;
  case KEY_END: rewind_move_to(rewind, INFINITY); break;
  case KEY_SPACE:
  case KEY_F(6):
    if (!event->repeat) rewind_toggle_playing(rewind);
    break;
  case KEY_ESCAPE:
    if (!event->repeat && !hud_close_top(hud, &rewind->past.reloader->preview->output.ui))
      rewind_toggle(rewind);
    break;
  default: return false;
  }
  return true;
}
