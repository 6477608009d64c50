#include "runtime/rewind/past.h"

static const double SLOW_STEP = 0.05, SHORT_WAY = 0.21; // in seconds
static const size_t SMALL_WORLD = 64 * MEBIBYTE;        // of which a spare one costs little

bool past_open(Past *past) {
  *past = (Past){past->reloader, past->history, past->show, .context = past->context};
  World *live = past->reloader->world;
  reloader_begin_preview(past->reloader);
  history_follow(past->history, live);
  if (!past->history->ends.count) {
    reloader_end_preview(past->reloader, NULL, false);
    return false;
  }
  file_log_copy(&past->files, &live->files);
  user_view_begin(&past->view, live);
  user_view_lend(&past->view, live);
  return true;
}

static void drop_spare(Past *past) {
  seek_destroy(past->spare);
  past->spare = NULL;
  past->spare_is_wanted = false;
}

// For a world that has run. The watcher follows only the live one, which may not have read the
// same files.
static void freeze_and_watch(Past *past, World *world) {
  user_view_lend(&past->view, world);
  file_log_add_missing(&past->reloader->world->files, &world->files);
}

// Call once the view has been taken back from the world before.
static void announce(Past *past, World *world, int saves) {
  freeze_and_watch(past, world);
  past->reloader->preview = world;
  past->show(past->context, world, saves != past->shown_saves);
  past->shown_saves = saves;
}

// NULL shows the live world.
static void show_seek(Past *past, Seek *seek) {
  Seek *old = past->shown;
  user_view_take_back(&past->view, past->reloader->preview);
  past->shown = seek;
  announce(past, seek ? seek->replay.world : past->reloader->world, seek ? past->saves : 0);
  seek_destroy(old);
}

void past_close(Past *past, bool plays_on, Events *events) {
  Reloader *reloader = past->reloader;
  drop_spare(past);
  if (past->shown && (!plays_on || past->shown->replay.load_failed)) show_seek(past, NULL);
  World *world = reloader->preview, *successor = NULL;
  user_view_take_back(&past->view, world);
  controlled_read(&past->history->left, world);
  user_view_end(&past->view, world, events);
  if (past->shown) {
    Replay *replay = &past->shown->replay;
    history_truncate(past->history, replay->next, replay->offset);
    successor = replay_release(replay);
  }
  reloader_end_preview(reloader, successor, past->saves > 0 || past_has_save(past));
  reloader->has_tried_save = false;
  seek_destroy(past->shown);
  past->shown = NULL;
  file_log_free(&past->files);
}

bool past_has_save(const Past *past) { return past->reloader->has_tried_save; }

void past_take_save(Past *past) {
  Reloader *reloader = past->reloader;
  World *tried = reloader->load->world;
  reloader->has_tried_save = false;
  drop_spare(past);
  past->saves++;
  past->quick[1] = 0;
  file_log_free(&past->files);
  past->files = (FileLog){0};
  file_log_copy(&past->files, &tried->files);
  user_view_take_edit(&past->view, reloader->preview, &tried->scene->camera);
  history_join_idle_saves(past->history);
  history_drop_marks(past->history, MARK_ERROR);
}

static bool is_current(const Past *past) {
  return past->shown_saves == past->saves && !(past->shown && past->shown->cancelled);
}

static size_t shown_frame(const Past *past) {
  return (past->shown ? past->shown->done : past->history->ends.count) - 1;
}

bool past_shows(const Past *past, size_t frame) {
  return is_current(past) && shown_frame(past) == frame;
}

static void mark_error(Past *past) {
  const Replay *replay = &past->shown->replay;
  const Marks *marks = &past->history->marks;
  if (!replay->world->stopped || past->shown->cancelled) return;
  for (size_t i = 0; i < marks->count; i++)
    if (marks->items[i].kind == MARK_ERROR && marks->items[i].frame == replay->stop_frame) return;
  history_add_mark(past->history, MARK_ERROR, replay->stop_frame,
                   past->history->ends.items[replay->stop_frame]);
}

static void advance_shown(Past *past, size_t frame, double deadline) {
  Replay *replay = &past->shown->replay;
  size_t worlds = replay->worlds;
  bool had_stopped = replay->world->stopped;
  user_view_take_back(&past->view, replay->world);
  seek_run(past->shown, frame, deadline);
  if (replay->worlds == worlds)
    freeze_and_watch(past, replay->world);
  else
    announce(past, replay->world, past->saves);
  if (!had_stopped) mark_error(past);
}

static bool is_known_quick(const Past *past, size_t frame) {
  if (past->saves == 0)
    return past->history->segments.items[past->shown->replay.segment].slowest < SLOW_STEP;
  return past->shown->first_frame == past->quick[0] && frame < past->quick[1];
}

// The world on show runs on the window's own thread, between its pictures. So it leaves a long way
// to a job, unless every step on that is quick and the job would have much further to go.
static bool shown_is_nearest(const Past *past, size_t frame) {
  const Seek *shown = past->shown;
  if (!is_current(past) || !seek_can_reach(shown, frame)) return false;
  size_t done = shown->done,
         job_done = seek_can_reach(past->spare, frame) ? past->spare->done : shown->first_frame;
  if (job_done > done) return false;
  const double *ends = past->history->ends.items;
  if (ends[frame] - ends[done - 1] <= SHORT_WAY || !shown->replay.project->has_threads) return true;
  return is_known_quick(past, frame) && 3 * (frame + 1 - done) + job_done < frame;
}

static size_t distance(size_t a, size_t b) { return a > b ? a - b : b - a; }

// While the goal moves back, each seek has passed it by the time that it ends. What it has reached
// is shown all the same, or a drag would show nothing until it stopped.
static bool spare_is_of_use(const Past *past, size_t frame) {
  const Seek *spare = past->spare;
  if (seek_can_reach(spare, frame)) return true;
  if (!past->spare_is_wanted || spare->cancelled || spare->first_frame > frame ||
      spare->done <= frame)
    return false;
  return !is_current(past) || distance(spare->done - 1, frame) < distance(shown_frame(past), frame);
}

static bool replace_spare(Past *past, size_t frame) {
  drop_spare(past);
  past->spare = seek_create(past->reloader, past->history, &past->files, frame);
  return past->spare;
}

// True if it has put another world on show.
static bool pursue(Past *past, size_t frame, double deadline) {
  if (!spare_is_of_use(past, frame) && !replace_spare(past, frame)) return false;
  Seek *spare = past->spare;
  // One that has arrived is shown before it follows a goal that has moved on.
  bool has_arrived = past->spare_is_wanted && !spare->is_running && spare->done == spare->goal;
  past->spare_is_wanted = true;
  if (!seek_pursue(spare, has_arrived ? spare->done - 1 : frame, deadline)) return false;
  if (!spare->replay.world) {
    drop_spare(past);
    return false;
  }
  past->spare = NULL;
  past->spare_is_wanted = false;
  if (spare->replay.slowest < SLOW_STEP &&
      (spare->first_frame != past->quick[0] || spare->done > past->quick[1])) {
    past->quick[0] = spare->first_frame;
    past->quick[1] = spare->done;
  }
  show_seek(past, spare);
  mark_error(past);
  return true;
}

void past_approach(Past *past, size_t frame, double deadline) {
  if (past_shows(past, frame)) return;
  if (past->saves == 0 && frame + 1 == past->history->ends.count) {
    show_seek(past, NULL);
  } else if (shown_is_nearest(past, frame)) {
    advance_shown(past, frame, deadline);
  } else if (pursue(past, frame, deadline) && past->reloader->world->project->has_threads) {
    past_approach(past, frame, deadline); // the next job works while this frame is drawn
  }
}

double past_progress(const Past *past, size_t frame) {
  const Seek *seek = shown_is_nearest(past, frame) ? past->shown : past->spare;
  if (!seek_can_reach(seek, frame)) return 0;
  return (double)(seek->done - seek->first_frame) / (double)(frame + 1 - seek->first_frame);
}

bool past_prepare(Past *past, size_t frame, size_t last, double deadline) {
  past->spare_is_wanted = false;
  if (past->reloader->world->budget.used > SMALL_WORLD) return false;
  if (!seek_can_reach(past->spare, last) && !replace_spare(past, frame)) return false;
  return !seek_pursue(past->spare, frame, deadline);
}
