// Keeps a window's history, and on request shows and plays its past in place of the live world. It
// needs a project that `keeps_history`. Times are the history's.
#pragma once

#include "runtime/rewind/tracer.h"

// It must stay in place. Only read it, but for `traced`.
typedef struct {
  History history;
  Past past;
  Tracer tracer;
  Events events; // that wait for the timeline to open or close

  bool is_open, wants_open;
  bool drops_past;     // closing goes back to the live world, wherever the playhead is
  double closing_time; // for which it has wanted to close
  Key closing_key;     // that closed it, until it comes up: the script must not get that press
  size_t playhead;     // a frame
  bool is_playing;
  double play_time;
  bool has_range;
  size_t range[2]; // its first and last frames
  NodeId traced;   // in the world on show, or 0
  double seeking;  // for how long the playhead has not been on show
  bool is_busy;
} Rewind;

// `show` is called for each world of the past that goes on show, and for the live one on its
// return.
void rewind_init(Rewind *rewind, Reloader *reloader,
                 void (*show)(void *context, World *world, bool has_new_code), void *context);
// Call before the reloader closes.
void rewind_free(Rewind *rewind);

// Call from the reloader's `show`.
void rewind_note_world(Rewind *rewind, World *world);

// world_step for the world on show. While the timeline is open that moves only the user's view, and
// the past follows the playhead. With a history, `events` are left as they are.
StepResult rewind_step(Rewind *rewind, double elapsed, Events *events, const StepHooks *hooks);
// Whether it needs steps although no input comes.
bool rewind_is_busy(const Rewind *rewind);

// Between steps: goes back to the live world. Call it before a load that the user has asked for.
void rewind_close(Rewind *rewind);

// The rest may be called from a step's hooks, and takes effect in that step or the next.

// Opens, or plays on from the playhead. False if there is no history.
bool rewind_toggle(Rewind *rewind);
// rewind_close, as this step ends.
void rewind_abandon(Rewind *rewind);

// These need it open. Moving the playhead stops the playing.
double rewind_time(const Rewind *rewind);
void rewind_move_to(Rewind *rewind, double time);
void rewind_move_by_frames(Rewind *rewind, int frames);
void rewind_toggle_playing(Rewind *rewind);
// In either order. If they lie in one frame, there is no range.
void rewind_mark_range(Rewind *rewind, double from, double to);
// The range, or else some seconds around the playhead.
TrailRequest rewind_trail_span(const Rewind *rewind);
