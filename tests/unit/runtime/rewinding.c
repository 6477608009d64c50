#include "rewinding.h"

#include "platform/clock.h"

static const double PATIENCE = 120;

static bool prepare(void *run, Scene *scene, bool *finished, Error *error) {
  (void)run, (void)scene, (void)error;
  return *finished = true;
}

static void show_past(void *run, World *world, bool has_new_code) {
  (void)has_new_code;
  ((Rewinding *)run)->world = world;
}

static void show(void *run, World *world) {
  rewind_note_world(&((Rewinding *)run)->rewind, world);
  show_past(run, world, true);
}

static void notice(void *run, const char *text, bool is_important) {
  (void)run, (void)text, (void)is_important;
}

static bool is_closing(void *run) {
  (void)run;
  return false;
}

static bool await_load(Rewinding *run) {
  for (double until = clock_now() + PATIENCE; !reloader_poll(&run->reloader, clock_now());
       clock_sleep(0.001))
    if (clock_now() > until) fail_msg("no load ended");
  rewinding_settle(run);
  return !run->reloader.failed;
}

void rewinding_start(Rewinding *run, const char *text) {
  RunSettings settings = {"main.lua", .width = 400,   .height = 300,
                          .fps = 60,  .timeout = 600, .memory = 256 * MEBIBYTE};
  Error error;
  *run = (Rewinding){0};
  scratch_write("main.lua", text);
  assert_true(project_open(&run->project, &settings, &error));
  run->project.keeps_history = true;
  rewind_init(&run->rewind, &run->reloader, show_past, run);
  assert_true(reloader_open(&run->reloader, &run->project,
                            (ReloadHooks){run, prepare, show, notice, is_closing}, &error));
  if (!rewinding_load(run, LOAD_FIRST)) fail_msg("%s", run->reloader.error.message);
}

void rewinding_stop(Rewinding *run) {
  rewind_free(&run->rewind);
  reloader_close(&run->reloader);
  project_close(&run->project);
  array_free(&run->events);
}

void rewinding_add(Rewinding *run, Event event) {
  assert_true(array_push(NULL, &run->events, event));
}

void rewinding_add_tap(Rewinding *run, Key key) {
  rewinding_add(run, (Event){EVENT_KEY_DOWN, .press.key = key});
  rewinding_add(run, (Event){EVENT_KEY_UP, .press.key = key});
}

static PointerUse use_pointer(void *context, const Event *event) {
  Rewinding *run = context;
  const Ui *ui = &run->world->output.ui;
  if (event->kind == EVENT_WHEEL && event->steps > 1) {
    camera_orbit(&run->world->scene->camera, event->steps, 0);
    return (PointerUse){.taken = true};
  }
  if (event->button != BUTTON_MIDDLE) return (PointerUse){0};
  if (event->kind != EVENT_BUTTON_DOWN || run->widget >= ui->widgets.count)
    return (PointerUse){.taken = true};
  return (PointerUse){true, false, true, {ui->widgets.items[run->widget].id, run->value}};
}

static void press_key(void *context, const Event *event) {
  Rewinding *run = context;
  if (event->repeat) return;
  if (event->press.key == KEY_F(2)) run->is_turning = !run->is_turning;
  if (event->press.key == KEY_F(6)) run->world->scene->settings.paused ^= true;
  if (event->press.key == KEY_F(7)) world_single_step(run->world);
  if (event->press.key == KEY_F(9) || (event->press.key == KEY_ESCAPE && run->rewind.is_open))
    rewind_toggle(&run->rewind);
}

static void update(void *context) {
  Rewinding *run = context;
  if (run->is_turning) camera_orbit(&run->world->scene->camera, 1, 0.25F);
}

void rewinding_step(Rewinding *run, double elapsed) {
  Reloader *reloader = &run->reloader;
  if (reloader->pending) reloader_poll(reloader, clock_now());
  StepResult result = rewind_step(&run->rewind, elapsed, &run->events,
                                  &(StepHooks){run, use_pointer, press_key, update});
  run->events.count = 0;
  if (result.restart && !reloader_is_restarting(reloader))
    reloader_start(reloader, LOAD_SCRIPT_RESTART, clock_now());
}

void rewinding_settle(Rewinding *run) {
  double until = clock_now() + PATIENCE;
  for (rewinding_step(run, 0); rewind_is_busy(&run->rewind); rewinding_step(run, 0)) {
    if (clock_now() > until) fail_msg("the timeline never came to rest");
    clock_sleep(0.0002);
  }
}

void rewinding_tap(Rewinding *run, Key key) {
  rewinding_add_tap(run, key);
  rewinding_step(run, 0.05);
  if (rewind_is_busy(&run->rewind)) rewinding_settle(run);
}

void rewinding_seek(Rewinding *run, size_t frame) {
  rewind_move_by_frames(&run->rewind, (int)frame - (int)run->rewind.playhead);
  rewinding_settle(run);
}

bool rewinding_save(Rewinding *run, const char *path, const char *text) {
  reloader_poll(&run->reloader, clock_now());
  scratch_write(path, text);
  return await_load(run);
}

bool rewinding_load(Rewinding *run, LoadReason reason) {
  reloader_start(&run->reloader, reason, clock_now());
  return await_load(run);
}
