// A window's steps and input, from which its past can be run again. Times are in seconds: the sum
// of the steps, whatever the scene's own clock did.
#pragma once

#include "input/mark.h"
#include "runtime/reload.h"
#include "runtime/rewind/entry.h"

#define HISTORY_MOST_BYTES (64 * MEBIBYTE)

// The frames of one world, and all that it began with.
typedef struct {
  size_t first_frame, offset; // in the history's `ends` and `entries`
  Origin origin;
  ClockLog os_clocks;  // of its top level
  const Bytes *stored; // as in a World, and so are the next two
  Bytes kept, restored;
  bool has_merge; // `changes` to the kept values came in before `merge_frame`
  Bytes changes;
  size_t merge_frame;
  bool follows_save; // and no more than that
  bool is_joined;    // the world of the segment before runs on through it
  double slowest;    // of its steps, in seconds of work
} Segment;

// A zeroed one is empty. Any thread may read it while none changes it.
typedef struct {
  size_t most_bytes; // 0 for HISTORY_MOST_BYTES. Beyond that the oldest frames are forgotten
  ARRAY(Segment) segments;
  double began;
  ARRAY(double) ends; // of each frame
  Bytes entries;
  Marks marks;
  size_t segment_bytes;

  // Of the world that is being recorded.
  Handover *handover; // its own, until the kept values in that have been taken
  Controlled left;    // as its last step left it
  Bytes frame;        // the entries of the step under way
} History;

void history_clear(History *history);
size_t history_size(const History *history); // in bytes, as allocated

// Call as `world` goes on show, while the one before still exists.
void history_begin_segment(History *history, World *world, LoadReason reason);
// Call between that world's steps: takes its kept values once they have all arrived, and keeps the
// history within its size.
void history_follow(History *history, World *world);

// Adds `frame`, after `start`. If memory runs out, all is forgotten until the next segment.
void history_add_frame(History *history, double end, const Bytes *start);
void history_add_mark(History *history, MarkKind kind, size_t frame, double time);
void history_drop_marks(History *history, MarkKind kind);

// Keeps only so many frames, whose entries end at `offset`.
void history_truncate(History *history, size_t frames, size_t offset);

// Lets the last key or click take effect again through the saves that came after it.
void history_join_idle_saves(History *history);

// The end of the frame before, which for one past the last is the latest moment.
double history_time_before(const History *history, size_t frame);
// The last that has ended by then, or else the first. There must be one.
size_t history_frame_at(const History *history, double time);
// The segment whose world must be loaded to reach that frame.
size_t history_segment_for(const History *history, size_t frame);
// The first frame after `frame` for which that is another, or else the number of frames.
size_t history_next_load(const History *history, size_t frame);
