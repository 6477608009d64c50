#include "runtime/rewind/seek.h"

#include "platform/clock.h"

enum { MOST_TRAIL_POINTS = 4000 };

Seek *seek_create(Reloader *reloader, const History *history, const FileLog *files, size_t frame) {
  Seek *seek = memory_zeroed(NULL, sizeof *seek);
  if (!seek) return NULL;
  seek->reloader = reloader;
  seek->replay = (Replay){.project = reloader->world->project, .history = history, .files = files};
  replay_aim(&seek->replay, frame);
  seek->done = seek->first_frame = seek->replay.next;
  return seek;
}

void seek_destroy(Seek *seek) {
  if (!seek) return;
  seek->cancelled = true;
  job_wait(seek->job);
  reloader_discard_world(seek->reloader, seek->replay.world);
  reloader_discard_world(seek->reloader, seek->replay.replaced);
  trail_free(&seek->trail);
  memory_free(seek);
}

bool seek_can_reach(const Seek *seek, size_t frame) {
  if (!seek || seek->cancelled || seek->done > frame + 1) return false;
  const History *history = seek->replay.history;
  return history->segments.items[history_segment_for(history, frame)].first_frame ==
         seek->first_frame;
}

static void add_to_trail(Seek *seek, bool is_new_world) {
  const TrailRequest *request = &seek->request;
  double time = history_time_before(seek->replay.history, seek->replay.next);
  seek->trail.is_broken |= is_new_world;
  if (!seek->replay.world || time < fmax(request->from, seek->next_point)) return;
  trail_add(&seek->trail, seek->replay.world->scene, request->node, time);
  seek->next_point = time + (request->to - request->from) / MOST_TRAIL_POINTS;
}

static void run_until(Seek *seek, double deadline) {
  Replay *replay = &seek->replay;
  while (replay->next < seek->goal && !seek->cancelled) {
    size_t worlds = replay->worlds;
    replay_step(replay);
    if (replay->world && replay->world->limit.interrupted) seek->cancelled = true;
    if (seek->request.node) add_to_trail(seek, replay->worlds != worlds);
    seek->done = replay->next;
    if (isfinite(deadline) && (clock_now() > deadline || (worlds && replay->worlds != worlds)))
      break;
  }
  replay_rest(replay);
}

bool seek_run(Seek *seek, size_t frame, double deadline) {
  seek->goal = frame + 1;
  seek->replay.interruption = reloader_interruption(seek->reloader);
  run_until(seek, deadline);
  return seek->done > frame && !seek->cancelled;
}

static bool is_cancelled(void *seek, double seconds) {
  (void)seconds;
  return ((Seek *)seek)->cancelled;
}

static void run_job(void *context) {
  Seek *seek = context;
  run_until(seek, INFINITY);
  seek->is_running = false;
}

bool seek_pursue(Seek *seek, size_t frame, double deadline) {
  if (!seek->replay.project->has_threads) return seek_run(seek, frame, deadline);
  seek->goal = frame + 1;
  if (seek->is_running) return false;
  job_wait(seek->job);
  seek->job = NULL;
  if (seek->cancelled || seek->done > frame) return !seek->cancelled;
  seek->replay.interruption = (Interruption){is_cancelled, seek};
  seek->is_running = true;
  seek->job = job_start(true, run_job, seek);
  return false;
}
