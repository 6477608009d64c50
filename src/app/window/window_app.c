#include "app/window/window_app.h"

#include <ctype.h>

#include "platform/clock.h"
#include "platform/console.h"
#include "platform/file.h"
#include "platform/process.h"

static const double FIRST_LOAD_WAIT = 0.2; // so that most windows open at their scene's size

static void finish_files(void *context) {
  WindowApp *app = context;
  reloader_write_values(&app->viewer.reloader);
  Error error;
  if (!recorder_close(&app->recorder, app->frame - 1, &error)) error_print(&error, stderr);
}

static bool open_window(WindowApp *app, const Scene *scene, Error *error) {
  Window *window = window_create(app->project->name, (int)scene->width, (int)scene->height, error);
  if (window) window_on_loss(window, finish_files, app);
  bool done = viewer_attach(&app->viewer, window, app->samples, error);
  app->pace.last_frame = app->pace.next_frame = clock_now();
  return done;
}

bool window_app_init(WindowApp *app, Project *project, int samples, const char *record,
                     Error *error) {
  *app = (WindowApp){project, samples,
                     .recorder = {.path = record, .project = project, .samples = samples}};
  project->uses_storage = !project->settings.input; // a replay has its own values
  project->keeps_history = !project->settings.fixed_step;
  if (!viewer_open(&app->viewer, project, true, error) || !recorder_check(&app->recorder, error))
    return false;
  // Without threads, a load that is stuck would leave no window to close.
  if (!project->has_threads && !open_window(app, app->viewer.world->scene, error)) return false;
  reloader_start(&app->viewer.reloader, LOAD_FIRST, clock_now());
  return true;
}

// Also gives true while it is too early.
static bool open_window_when_due(WindowApp *app, Error *error) {
  const Load *load = app->viewer.reloader.load;
  bool ended = !load || load->ended;
  if (!ended && clock_now() - load->began < FIRST_LOAD_WAIT) return true;
  const World *world = load && ended && load->succeeded ? load->world : app->viewer.world;
  return open_window(app, world->scene, error);
}

static bool add_event(WindowApp *app, Event event, Error *error) {
  return array_push(NULL, &app->viewer.events, event) || budget_exceeded(NULL, error);
}

// Adds the replay's events, and the window's size if the scene has yet to hear of it.
static bool gather_events(WindowApp *app, Error *error) {
  Viewer *viewer = &app->viewer;
  const Scene *scene = viewer->world->scene;
  Event event;
  while (input_file_take(&app->project->replay, app->frame, app->project->settings.fps, &event)) {
    if (event.kind == EVENT_RESIZE)
      window_resize(viewer->window, (int)event.x, (int)event.y);
    else if (!add_event(app, event, error))
      return false;
  }
  WindowSize size = window_size(viewer->window);
  event = (Event){EVENT_RESIZE, .x = (float)size.width, .y = (float)size.height};
  viewer->pixel_ratio = (float)size.pixel_height / event.y;
  return (scene->width == event.x && scene->height == event.y) || add_event(app, event, error);
}

static void report_script_failure(const World *world) {
  if (!world->limit.interrupted) console_fault(&world->error);
}

static bool step_in_real_time(WindowApp *app, double now, Requests *requests, Error *error) {
  Viewer *viewer = &app->viewer;
  if (!gather_events(app, error)) return false;
  double elapsed = window_sound_step_length(&app->sound, viewer, now - app->pace.last_frame);
  if (!viewer_step(viewer, now, elapsed, requests)) report_script_failure(viewer->world);
  viewer->events.count = 0;
  return true;
}

// Frames count only while a script runs, so that they line up with a replay's.
static bool step_fixed(WindowApp *app, Requests *requests, Error *error) {
  Viewer *viewer = &app->viewer;
  const World *world = viewer->world;
  bool counts = world->script;
  if (counts && reloader_is_restarting(&viewer->reloader)) return true;
  if (counts && !gather_events(app, error)) return false;
  if (!viewer_step(viewer, (double)app->frame / app->project->settings.fps, 0, requests))
    report_script_failure(world);
  bool done = !counts ||
              recorder_add(&app->recorder, &viewer->reloader, &viewer->events, app->frame++, error);
  viewer->events.count = 0;
  if (counts || !world->input.pointer_seen) return done;
  // So that the first frame to count records where the pointer is.
  return add_event(app, (Event){EVENT_MOVE, .x = world->input.x, .y = world->input.y}, error);
}

// The time slept goes by before the input that ended the sleep, or a key would act all through it.
static bool step_through_sleep(WindowApp *app, double now, Requests *requests, Error *error) {
  Events input = app->viewer.events;
  app->viewer.events = (Events){0};
  bool done = step_in_real_time(app, now, requests, error);
  array_free(&app->viewer.events);
  app->viewer.events = input;
  app->pace.last_frame = now;
  return done;
}

static bool needs_drawing(WindowApp *app, WindowSize size) {
  const Viewer *viewer = &app->viewer;
  uint64_t key = viewer_picture_key(viewer);
  app->picture_is_stale |= key != app->picture_key || size.pixel_width != viewer->drawn.width ||
                           size.pixel_height != viewer->drawn.height;
  app->picture_key = key;
  return app->picture_is_stale && window_is_visible(viewer->window);
}

static bool draw(WindowApp *app, WindowSize size, double began, bool may_yield, Error *error) {
  Viewer *viewer = &app->viewer;
  bool was_stopped = viewer->world->stopped;
  viewer_check(viewer, error);
  PictureFormat format = {.width = size.pixel_width, .height = size.pixel_height};
  if (!viewer_draw(viewer, format, may_yield, error) && error->fault != FAULT_SCENE) return false;
  if (viewer->world->stopped && !was_stopped) report_script_failure(viewer->world);
  RenderStats stats = renderer_stats(viewer->renderer);
  if (stats.interrupted) return true;
  renderer_present(viewer->renderer);
  // So that the time has all the drawing, and no wait for vsync.
  if (hud_is_open(viewer->hud, PANEL_STATS)) renderer_finish(viewer->renderer);
  viewer->stats = (FrameStats){(clock_now() - began) * 1000, viewer->script_seconds * 1000,
                               stats.draw_calls, stats.drawn_nodes};
  window_swap(viewer->window);
  app->picture_is_stale = false;
  return true;
}

// A frame that is not shown may still be one that a later picture is made from.
static bool draw_for_feedback(WindowApp *app, Error *error) {
  Viewer *viewer = &app->viewer;
  if (!viewer_must_draw_each_frame(viewer) || viewer->world->stopped) return true;
  WindowSize size = window_size(viewer->window);
  PictureFormat format = {.width = size.pixel_width, .height = size.pixel_height};
  if (viewer_check(viewer, error) && viewer_draw(viewer, format, false, error)) return true;
  if (viewer->world->stopped) report_script_failure(viewer->world);
  return error->fault == FAULT_SCENE;
}

static void follow_title_and_size(WindowApp *app) {
  const ScriptOutput *output = &app->viewer.world->output;
  char title[sizeof app->project->name + 16];
  snprintf(title, sizeof title, "%s - Mooncube", app->project->name);
  window_set_title(app->viewer.window, output->title[0] ? output->title : title);
  bool edited = output->width != app->wanted_width || output->height != app->wanted_height;
  app->wanted_width = output->width;
  app->wanted_height = output->height;
  if (edited && output->width > 0 && !app->project->settings.size_given)
    window_resize(app->viewer.window, output->width, output->height);
}

static void follow_devices(WindowApp *app) {
  Viewer *viewer = &app->viewer;
  if (app->project->settings.input) return; // a replay has its own
  bool locks = viewer_locks_mouse(viewer);
  window_lock_mouse(viewer->window, locks);
  // A browser says so itself, and a recording's frames must be those of its replay.
  if (locks && !app->has_locked_mouse && !window_is_in_page())
    viewer_notice(viewer, "Escape frees the mouse", true);
  app->has_locked_mouse |= locks;
  window_use_gamepads(viewer->window, viewer->reloader.world->output.uses_gamepad);
}

static void take_screenshot(WindowApp *app) {
  char path[sizeof app->project->name + 16];
  int number = 0;
  do snprintf(path, sizeof path, "%s-%03d.png", app->project->name, ++number);
  while (file_exists(path));
  Error outcome;
  Bytes png = {0};
  if (viewer_encode_picture(&app->viewer, &png, &outcome) &&
      file_write_new(path, png.items, png.count, &outcome))
    error_set(&outcome, FAULT_SYSTEM, "saved %s", path);
  array_free(&png);
  error_print(&outcome, stderr);
  outcome.message[0] = (char)toupper((unsigned char)outcome.message[0]);
  viewer_notice(&app->viewer, outcome.message, false);
}

static bool follow_requests(WindowApp *app, Requests requests, Error *error) {
  Viewer *viewer = &app->viewer;
  if (requests.toggle_full_screen) window_toggle_full_screen(viewer->window);
  if (requests.screenshot && viewer->drawn.width > 0) take_screenshot(app);
  app->ended = requests.quit;
  // A script that asks in every frame must not cancel the load that it asked for.
  Reloader *reloader = &viewer->reloader;
  if (!requests.loads || requests.quit || reloader_is_restarting(reloader)) return true;
  bool restores = requests.reason == LOAD_RESTORE;
  if (restores && !reloader_choose_restored(reloader, app->frame - 1)) return true;
  reloader_start(reloader, requests.reason, clock_now());
  return !restores || recorder_add_values(&app->recorder, VALUES_RESTORED, &reloader->restored,
                                          app->frame - 1, error);
}

static bool run_frame(WindowApp *app, double now, Error *error) {
  const RunSettings *run = &app->project->settings;
  Viewer *viewer = &app->viewer;
  Requests requests = {0};
  bool has_input = viewer->events.count > 0;
  viewer->loading = viewer->reloader.pending ? now - viewer->reloader.load->began : 0;
  if (app->pace.asleep && has_input && !step_through_sleep(app, now, &requests, error))
    return false;
  if (run->fixed_step ? !step_fixed(app, &requests, error)
                      : !step_in_real_time(app, now, &requests, error))
    return false;
  bool sound_is_busy = window_sound_follow(&app->sound, viewer);
  WindowSize size = window_size(viewer->window);
  double display_period = 1 / window_refresh_rate(viewer->window);
  // A little fast, so that where there is vsync it is what sets the pace.
  double period = run->fixed_step ? 1 / run->fps : 0.98 * display_period;
  bool shows = !run->fixed_step || pace_shows_frame(&app->pace, period, display_period);
  bool draws = needs_drawing(app, size) && ((shows && !requests.quit) || requests.screenshot);
  if (draws && !draw(app, size, now, !requests.screenshot, error)) return false;
  if (!draws && run->fixed_step && !draw_for_feedback(app, error)) return false;
  follow_title_and_size(app);
  follow_devices(app);
  bool at_rest = !draws && !has_input && !run->fixed_step && world_is_idle(viewer->world) &&
                 !rewind_is_busy(&viewer->rewind) && !sound_is_busy;
  pace_note_frame(&app->pace, now, clock_now(), period, at_rest);
  return follow_requests(app, requests, error);
}

// Frames wait only for a save that may be on show at any moment.
static double next_frame(const WindowApp *app) {
  const Viewer *viewer = &app->viewer;
  return pace_next_frame(&app->pace, viewer->is_preparing ? 0 : viewer->reloader.save_began);
}

bool window_app_frame(WindowApp *app, double *wait, Error *error) {
  Viewer *viewer = &app->viewer;
  Reloader *reloader = &viewer->reloader;
  *wait = 0.001;
  if (!viewer->window) return open_window_when_due(app, error);
  WindowChanges changes = window_poll(viewer->window, &viewer->events);
  app->ended = changes.closed || process_quit_signal();
  if (app->ended) return true;

  double now = clock_now();
  bool edited = editor_poll(&viewer->editor, now);
  int saves = reloader->saves_shown;
  bool loaded = reloader_poll(reloader, now);
  window_sound_note_load(&app->sound, reloader);
  if (reloader->saves_shown != saves) recorder_note_save(&app->recorder, app->frame);
  app->picture_is_stale |= loaded || changes.exposed;
  bool woken = app->pace.asleep && (viewer->events.count > 0 || changes.exposed || edited);
  bool due = loaded || woken || now >= next_frame(app);
  if (due && !run_frame(app, now, error)) return false;
  now = clock_now();
  double until_frame = next_frame(app) - now;
  *wait = fmin(until_frame, reloader_interval(reloader, now));
  if (editor_is_busy(&viewer->editor)) *wait = fmin(*wait, 0.002);
  return true;
}

bool window_app_skip_frame(WindowApp *app, Error *error) {
  Requests requests = {0};
  app->picture_is_stale = true;
  return step_fixed(app, &requests, error) && draw_for_feedback(app, error) &&
         follow_requests(app, requests, error);
}

bool window_app_quit(WindowApp *app, Error *error) {
  bool done = recorder_close(&app->recorder, app->frame - 1, error);
  viewer_close(&app->viewer);
  window_sound_close(&app->sound);
  return done;
}
