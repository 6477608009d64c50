// Takes a replay to a frame without holding up its caller: as a job, or without threads in slices.
#pragma once

#include "runtime/reload.h"
#include "runtime/rewind/replay.h"
#include "scene/trail.h"

// What is to be noted on the way: where a node is between two times.
typedef struct {
  NodeId node; // 0 for nothing
  double from, to;
} TrailRequest;

// While it `is_running`, use only the functions below.
typedef struct {
  Reloader *reloader;
  Replay replay;
  size_t first_frame; // that it runs
  TrailRequest request;
  Trail trail;
  double next_point; // the time for it
  Job *job;
  atomic_bool is_running, cancelled;
  atomic_size_t goal, done; // each is a frame's number plus one
} Seek;

// One that can reach `frame`, or NULL if memory runs out. The rest is as in a Replay.
Seek *seek_create(Reloader *reloader, const History *history, const FileLog *files, size_t frame);
// It has stopped reading the history by the time that this returns. NULL is fine.
void seek_destroy(Seek *seek);

// Whether it has yet to pass `frame`, and needs no other world for that. NULL cannot.
bool seek_can_reach(const Seek *seek, size_t frame);

// Call in each of the window's frames, with the latest goal. True once it has come to rest, at
// `frame` or beyond. Without threads it works until `deadline`, on clock_now.
bool seek_pursue(Seek *seek, size_t frame, double deadline);
// The same on the caller's thread, which it must have to itself. It runs at least one frame, and
// stops after any that replaces its world.
bool seek_run(Seek *seek, size_t frame, double deadline);
