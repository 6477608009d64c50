// A world that runs through a history's frames again, silently. It only goes forward.
#pragma once

#include "runtime/rewind/history.h"

// Set the first four. The pointers are borrowed, and what they point at must not change while it
// runs.
typedef struct {
  const Project *project;
  const History *history;
  const FileLog *files;      // as the last good save left them
  Interruption interruption; // for the thread that runs it, and free to change between runs

  World *world;      // owned; NULL until it has run, or if memory ran out
  World *replaced;   // the one before, also owned, which may still be on show
  size_t worlds;     // how many it has had
  bool load_failed;  // so that the world has stopped, with as much as was built
  size_t segment;    // that it is in
  size_t next;       // frame
  size_t offset;     // of that frame's entries
  size_t stop_frame; // in which the world stopped, if it has
  double slowest;    // of its steps, in seconds of work
} Replay;

// Sets it before the first frame that it must run to reach `frame`.
void replay_aim(Replay *replay, size_t frame);

// Runs the next frame, with a new world if that needs one. Call replay_rest on the same thread
// after the last in a row.
void replay_step(Replay *replay);
void replay_rest(Replay *replay);

// Gives up its world, to run on live from here.
World *replay_release(Replay *replay);
