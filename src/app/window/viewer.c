#include "app/window/viewer.h"

#include <string.h>

#include "app/window/edit_controls.h"
#include "app/window/timeline_controls.h"
#include "asset/image/png.h"
#include "base/hash.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "runtime/mouse_lock.h"

// Between two frames of the scene on show. A slow one gives more, or a save would wait for seconds.
static const double LEAST_PREPARING = 0.012, MOST_PREPARING = 0.05;
// The second is long enough that a slow game is still seen between the presses of its keys.
static const double YIELDS_TO_SAVE = 0.1, YIELDS_TO_INPUT = 0.5;
static const double RUNS_ON_WHILE_PREPARING = 0.25; // a longer frame gives way to each step of that

// A scene that is under the help or the inspector does not get the mouse.
static MouseLock mouse_lock_on_show(const Viewer *viewer) {
  bool has_panel =
      hud_is_open(viewer->hud, PANEL_HELP) || hud_is_open(viewer->hud, PANEL_INSPECTOR);
  return has_panel ? MOUSE_UNWANTED : mouse_lock_of(viewer->world);
}

bool viewer_locks_mouse(const Viewer *viewer) { return mouse_lock_on_show(viewer) == MOUSE_LOCKED; }

// The panel took it in the last step, so that comes before this step's events.
static void tell_of_freed_mouse(Viewer *viewer) {
  Events *events = &viewer->events;
  if (mouse_lock_of(viewer->world) != MOUSE_LOCKED || viewer_locks_mouse(viewer) ||
      !array_push(NULL, events, (Event){0}))
    return;
  memmove(events->items + 1, events->items, (events->count - 1) * sizeof(Event));
  events->items[0] = (Event){.kind = EVENT_UNLOCK};
}

static HudFrame hud_frame_of(const Viewer *viewer) {
  const World *world = viewer->world;
  const Error *script_error = world->stopped && !world->limit.interrupted ? &world->error : NULL;
  const Error *error = viewer->reloader.failed ? &viewer->reloader.error : script_error;
  const Error *past_error =
      world == viewer->reloader.world ? NULL : script_error; // told nowhere else
  return (HudFrame){
      .scene = world->scene,
      .ui = &world->output.ui,
      .input = &world->input,
      .now = viewer->now,
      .pixel_ratio = viewer->pixel_ratio,
      .labels_only = !viewer->shows_hud,
      .error = viewer->is_quiet ? past_error : error,
      .script_stopped = world->stopped,
      .nothing_loaded = !world->script,
      .loading = viewer->loading,
      .scene_was_still = viewer->scene_was_still,
      .mouse_is_locked = viewer_locks_mouse(viewer),
      .mouse_is_wanted = mouse_lock_on_show(viewer) == MOUSE_FREED,
      .is_in_page = window_is_in_page(),
      .stats = viewer->stats,
      .timeline = timeline_state(&viewer->rewind),
      .edit = &viewer->editor.report,
      .window_keys = WINDOW_KEYS,
  };
}

static bool has_prepared_enough(void *context, Error *reason) {
  (void)reason;
  const Viewer *viewer = context;
  double allowed = fmin(fmax(viewer->stats.frame_ms / 1000, LEAST_PREPARING), MOST_PREPARING);
  return clock_now() - viewer->work_began > allowed;
}

static bool prepare_scene(void *context, Scene *scene, bool *finished, Error *error) {
  Viewer *viewer = context;
  viewer->work_began = clock_now();
  Host host = {viewer, .should_stop = has_prepared_enough};
  bool good =
      !viewer->renderer || renderer_prepare(viewer->renderer, scene, &host, finished, error);
  viewer->is_preparing = !*finished;
  return good;
}

static bool frame_must_yield(void *context, Error *reason) {
  (void)reason;
  Viewer *viewer = context;
  double now = clock_now(), taken = now - viewer->work_began;
  if (taken < YIELDS_TO_SAVE || now < viewer->next_look) return false;
  viewer->next_look = now + 0.02;
  bool runs_on = viewer->is_preparing && viewer->reloader.pending &&
                 viewer->stats.frame_ms / 1000 < RUNS_ON_WHILE_PREPARING;
  return process_quit_signal() || (!runs_on && reloader_has_work(&viewer->reloader, now)) ||
         (taken > YIELDS_TO_INPUT && window_has_presses(viewer->window));
}

// Under the same code nodes keep their ids, so a selection outlasts a time when its node is absent.
static void show_past(void *context, World *world, bool has_new_code) {
  Viewer *viewer = context;
  viewer->world = world;
  viewer->worlds_shown++;
  if (viewer->renderer) renderer_forget_scene(viewer->renderer);
  HudFrame frame = hud_frame_of(viewer);
  NodeId selected = 0;
  bool selects = editor_follow_world(&viewer->editor, world, has_new_code, &selected);
  if (has_new_code) hud_scene_replaced(viewer->hud, &frame);
  if (selects) hud_select(viewer->hud, world->scene, selected);
  viewer->rewind.traced = hud_selected(viewer->hud);
}

static void show_world(void *context, World *world) {
  rewind_note_world(&((Viewer *)context)->rewind, world);
  show_past(context, world, true);
}

void viewer_notice(Viewer *viewer, const char *text, bool is_important) {
  if (viewer->world->project->settings.fixed_step) return;
  (is_important ? hud_long_notice : hud_notice)(viewer->hud, text, viewer->now);
}

static void show_notice(void *context, const char *text, bool is_important) {
  Viewer *viewer = context;
  if (is_important || !viewer->is_quiet) viewer_notice(viewer, text, is_important);
}

static bool is_closing(void *context) {
  Viewer *viewer = context;
  return viewer->window && window_close_requested(viewer->window);
}

bool viewer_open(Viewer *viewer, Project *project, bool shows_hud, Error *error) {
  *viewer = (Viewer){.hud = hud_create(error), .shows_hud = shows_hud, .pixel_ratio = 1};
  ReloadHooks hooks = {viewer, prepare_scene, show_world, show_notice, is_closing};
  rewind_init(&viewer->rewind, &viewer->reloader, show_past, viewer);
  editor_open(&viewer->editor, &viewer->reloader,
              project->settings.fixed_step || project->settings.input);
  return viewer->hud && reloader_open(&viewer->reloader, project, hooks, error);
}

void viewer_finish_edits(Viewer *viewer) {
  if (!editor_owes_edits(&viewer->editor)) return;
  reloader_write_values(&viewer->reloader);
  renderer_destroy(viewer->renderer);
  window_destroy(viewer->window);
  viewer->renderer = NULL;
  viewer->window = NULL;
  editor_finish(&viewer->editor);
}

void viewer_close(Viewer *viewer) {
  reloader_write_values(&viewer->reloader); // first, in case the driver or the display fails
  rewind_free(&viewer->rewind);             // which shows the editor the live world again
  editor_close(&viewer->editor);
  renderer_destroy(viewer->renderer);
  window_destroy(viewer->window);
  reloader_close(&viewer->reloader);
  hud_destroy(viewer->hud);
  array_free(&viewer->events);
}

bool viewer_attach(Viewer *viewer, Window *window, int samples, Error *error) {
  viewer->window = window;
  if (window) viewer->renderer = renderer_create(window_gl_function, samples, error);
  return viewer->renderer;
}

typedef struct {
  Viewer *viewer;
  Requests *requests;
} StepContext;

static PointerUse offer_pointer(void *context, const Event *event) {
  Viewer *viewer = ((StepContext *)context)->viewer;
  HudFrame frame = hud_frame_of(viewer);
  HudResponse response = edit_offer_pointer(&viewer->editor, viewer->hud, &frame, event);
  timeline_act(&viewer->rewind, response.timeline);
  if (response.acted && viewer->rewind.is_open)
    hud_notice(viewer->hud, "Widgets show the past. To use them, play on with F9", viewer->now);
  return (PointerUse){response.taken, response.inspected, response.acted, response.action};
}

static void press_key(void *context, const Event *event) {
  const StepContext *step = context;
  Viewer *viewer = step->viewer;
  HudFrame frame = hud_frame_of(viewer);
  if (!edit_press_key(&viewer->editor, viewer->hud, &frame, event) &&
      !timeline_press_key(&viewer->rewind, viewer->hud, event, viewer->now))
    window_keys_press(viewer->world, viewer->hud, event, step->requests);
}

static void update_hud(void *context) {
  Viewer *viewer = ((StepContext *)context)->viewer;
  HudFrame frame = hud_frame_of(viewer);
  hud_update(viewer->hud, &frame);
  viewer->rewind.traced = hud_selected(viewer->hud);
}

static void show_scene_notices(Viewer *viewer) {
  World *world = viewer->world;
  for (size_t i = 0; i < world->notice_count && !viewer->is_quiet; i++)
    viewer_notice(viewer, world->notices[i], true);
  world->notice_count = 0;
}

bool viewer_step(Viewer *viewer, double now, double elapsed, Requests *requests) {
  StepContext context = {viewer, requests};
  StepHooks hooks = {&context, .key = press_key};
  if (viewer->shows_hud) hooks = (StepHooks){&context, offer_pointer, press_key, update_hud};
  viewer->now = now;
  tell_of_freed_mouse(viewer);
  editor_hide_tasks(&viewer->editor);
  StepResult result = rewind_step(&viewer->rewind, elapsed, &viewer->events, &hooks);
  requests->quit |= result.quit;
  if (result.restart && !requests->loads) requests->reason = LOAD_SCRIPT_RESTART;
  requests->loads |= result.restart;
  viewer->script_seconds = result.seconds;

  show_scene_notices(viewer);
  HudFrame frame = hud_frame_of(viewer);
  edit_follow_hud(&viewer->editor, viewer->hud, &frame);
  Scene *scene = viewer->world->scene;
  scene_refresh(scene);
  uint64_t scene_key = scene_picture_key(scene, editor_scene_revision(&viewer->editor));
  viewer->scene_was_still = scene_key == viewer->scene_key;
  viewer->scene_key = scene_key;
  frame.scene_was_still = viewer->scene_was_still;
  viewer->overlay = hud_draw(viewer->hud, &frame);
  for (Error advice; hud_take_font_advice(viewer->hud, &advice);) {
    error_print(&advice, stderr);
    hud_notice(viewer->hud, advice.message, now);
  }
  return !result.failed;
}

bool viewer_must_draw_each_frame(const Viewer *viewer) {
  return viewer->world->scene->offscreen.has_feedback &&
         !(viewer->scene_key == viewer->drawn_scene_key && renderer_has_settled(viewer->renderer));
}

uint64_t viewer_picture_key(const Viewer *viewer) {
  const DrawList *overlay = viewer->overlay;
  double time = viewer_must_draw_each_frame(viewer) ? viewer->world->scene->time : 0;
  return hash_bytes(hash_bytes(viewer->scene_key, &time, sizeof time) + viewer->worlds_shown +
                        overlay->atlas_version,
                    overlay->vertices.items, overlay->vertices.count * sizeof(DrawVertex));
}

static bool stop_at_fault(World *world, const Error *error) {
  if (error->fault != FAULT_SCENE || world->stopped) return false;
  world->error = *error;
  world->stopped = true;
  return false;
}

bool viewer_check(Viewer *viewer, Error *error) {
  World *world = viewer->world;
  return world->stopped || renderer_check(viewer->renderer, world->scene, &world->host, error) ||
         stop_at_fault(world, error);
}

bool viewer_draw(Viewer *viewer, PictureFormat format, bool may_yield, Error *error) {
  World *world = viewer->world;
  Host host = {viewer, .should_stop = frame_must_yield};
  viewer->drawn = format;
  viewer->drawn_scene_key = viewer->scene_key;
  viewer->work_began = clock_now();
  return renderer_draw(viewer->renderer, world->scene, viewer->overlay, format,
                       may_yield ? &host : NULL, error) ||
         stop_at_fault(world, error);
}

bool viewer_draw_bare(Viewer *viewer, Error *error) {
  HudFrame frame = hud_frame_of(viewer);
  frame.labels_only = true;
  viewer->overlay = hud_draw(viewer->hud, &frame);
  return viewer_draw(viewer, viewer->drawn, false, error);
}

bool viewer_encode_picture(Viewer *viewer, Bytes *png, Error *error) {
  Bytes pixels = {0};
  bool done = renderer_read(viewer->renderer, &pixels, error) &&
              png_encode((const uint8_t *)pixels.items, viewer->drawn.width, viewer->drawn.height,
                         viewer->drawn.keeps_alpha ? 4 : 3, png, error);
  array_free(&pixels);
  return done;
}
