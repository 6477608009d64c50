#include "app/cli/headless.h"

#include "platform/clock.h"
#include "platform/process.h"

bool headless_open(Headless *run, const Options *options, Error *error) {
  *run = (Headless){.frame = -1, .scale = options->scale};
  if (!project_open(&run->project, &options->run, error)) return false;
  double began = clock_now();
  if (!viewer_open(&run->viewer, &run->project, options->hud, error) ||
      !reloader_load_now(&run->viewer.reloader, LOAD_FIRST, error))
    return false;
  run->viewer.pixel_ratio = (float)run->scale;
  run->load_seconds = clock_now() - began;
  return viewer_attach(&run->viewer, window_create_headless(error), options->msaa, error);
}

void headless_close(Headless *run) {
  viewer_close(&run->viewer);
  project_close(&run->project);
  map_free(&run->inputs);
}

static bool note_inputs(Headless *run, Error *error) {
  const FileRecord *record = run->noted ? run->noted->next : run->viewer.world->files.first;
  for (; record; record = record->next) {
    if (!map_put(NULL, &run->inputs, file_identity(&record->version.stamp), run))
      return budget_exceeded(NULL, error);
    run->noted = record;
  }
  return true;
}

bool headless_check_output(Headless *run, const char *path, Error *error) {
  uint64_t identity = file_identity_at(path);
  if (!note_inputs(run, error)) return false;
  if (!identity ||
      !(map_get(&run->inputs, identity) || project_names_file(&run->project, identity)))
    return true;
  return error_set(error, FAULT_USAGE,
                   "will not write '%s', as the scene reads that file; choose another name", path);
}

static bool load_again(Headless *run, LoadReason reason, Error *error) {
  Reloader *reloader = &run->viewer.reloader;
  if (reason == LOAD_RESTORE && !reloader_choose_restored(reloader, run->frame)) return true;
  if (!note_inputs(run, error)) return false;
  run->noted = NULL;
  return reloader_load_now(reloader, reason, error);
}

static bool step(Headless *run, Error *error) {
  Viewer *viewer = &run->viewer;
  double fps = run->project.settings.fps;
  if (process_quit_signal()) return error_set(error, FAULT_SYSTEM, "interrupted");
  if (run->requests.loads && !load_again(run, run->requests.reason, error)) return false;
  run->frame++;
  run->requests = (Requests){0};
  viewer->events.count = 0;
  Event event;
  while (input_file_take(&run->project.replay, run->frame, fps, &event)) {
    if (run->keeps_format && event.kind == EVENT_RESIZE) continue;
    if (!array_push(NULL, &viewer->events, event)) return budget_exceeded(NULL, error);
  }
  if (viewer_step(viewer, (double)run->frame / fps, 0, &run->requests))
    return viewer_check(viewer, error);
  *error = viewer->world->error;
  return false;
}

bool headless_run_to(Headless *run, int64_t frame, Error *error) {
  while (run->frame < frame && !run->requests.quit)
    if (!step(run, error)) return false;
  return true;
}

static bool draw(Headless *run, Error *error) {
  const Scene *scene = run->viewer.world->scene;
  bool alpha = run->allows_alpha && (run->keeps_format || scene->settings.background.a < 1);
  return viewer_draw(&run->viewer,
                     (PictureFormat){(int)scene->width, (int)scene->height, alpha, run->scale},
                     false, error);
}

bool headless_draw_frame(Headless *run, int64_t frame, Error *error) {
  while (run->frame < frame && !run->requests.quit) {
    if (!step(run, error)) return false;
    bool is_last = run->frame == frame || run->requests.quit;
    if (!is_last && viewer_must_draw_each_frame(&run->viewer) && !draw(run, error)) return false;
  }
  return draw(run, error);
}
