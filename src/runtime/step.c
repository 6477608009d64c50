#include "runtime/step.h"

#include "platform/clock.h"
#include "runtime/mouse_lock.h"
#include "scene/sound/voice.h"

static bool script_runs(const World *world) {
  return world->script && !world->stopped && !world->is_frozen;
}

// Takes the result of a call that was given the world's error to fill.
static void stop_unless(World *world, bool done) { world->stopped |= !done; }

// Call after the script has run, with the camera from before.
static void watch_camera(World *world, const Camera *before) {
  world->script_moves_camera |=
      world->has_run && !carry_over_same_camera(before, &world->scene->camera);
}

// This and the next give whether a handler ran.
static bool handle_key(World *world, const Event *event, const StepHooks *hooks) {
  bool taken = false, ran = false;
  Camera camera = world->scene->camera;
  if (script_runs(world))
    stop_unless(world, script_key(world->script, event, &taken, &ran, &world->error));
  watch_camera(world, &camera);
  if (!taken && event->kind == EVENT_KEY_DOWN && hooks->key) hooks->key(hooks->context, event);
  return ran;
}

static bool handle_pointer(World *world, const Event *event, const StepHooks *hooks) {
  Scene *scene = world->scene;
  PointerUse use = hooks->pointer ? hooks->pointer(hooks->context, event) : (PointerUse){0};
  bool ran = use.used_widget && script_runs(world);
  Camera camera = scene->camera;
  if (ran) stop_unless(world, script_use_widget(world->script, use.action, &world->error));
  watch_camera(world, &camera);
  if (use.taken) return ran;
  controls_event(&world->controls, &scene->camera, &world->input, event, scene->height);
  camera = scene->camera;
  if (event->kind == EVENT_BUTTON_UP && event->click && !use.click_taken && script_runs(world)) {
    if (mouse_lock_takes_click(world)) return true;
    stop_unless(world, script_click(world->script, event->button, &ran, &world->error));
  }
  watch_camera(world, &camera);
  return ran;
}

// Gives the frame's dt.
static double advance_clock(World *world, double seconds) {
  const RunSettings *run = &world->project->settings;
  Scene *scene = world->scene;
  double speed = scene->settings.speed;
  if (!run->fixed_step) {
    scene->time += seconds * speed;
    return seconds * speed;
  }
  FixedClock *clock = &world->clock;
  if (clock->reached != scene->time || clock->speed != speed)
    *clock = (FixedClock){.from = scene->time, .speed = speed};
  scene->time = clock->reached = clock->from + (double)++clock->frames / run->fps * speed;
  return speed / run->fps;
}

// Before the frame's events, so that what their handlers make or push starts from this moment.
static void step_bodies(World *world, double dt) {
  if (!script_runs(world)) return;
  world->may_have_changes |= script_needs_updates(world->script);
  Camera camera = world->scene->camera;
  stop_unless(world, script_step_bodies(world->script, dt, &world->error));
  watch_camera(world, &camera);
}

static void update_script(World *world, double dt) {
  if (!script_runs(world)) return;
  world->may_have_changes |= !world->has_run || script_needs_updates(world->script);
  Camera camera = world->scene->camera;
  stop_unless(world, script_update(world->script, dt, &world->error));
  watch_camera(world, &camera);
}

static void refresh_widgets(World *world) {
  if (script_runs(world)) stop_unless(world, script_refresh_widgets(world->script, &world->error));
}

Step step_begin(World *world, double elapsed, const StepHooks *hooks) {
  const RunSettings *run = &world->project->settings;
  Step step = {
      .world = world,
      .hooks = hooks,
      .began = clock_now(),
      .seconds = run->fixed_step ? 1 / run->fps : fmin(elapsed, LONGEST_STEP),
      .script_ran = script_runs(world),
      .advances = world->has_run && !world->scene->settings.paused && !world->is_frozen,
  };
  if (step.script_ran)
    stop_unless(world, time_limit_begin(&world->limit, world->script, WORK_FRAME, &world->error));
  if (step.advances) step.dt = advance_clock(world, step.seconds);
  if (!world->is_frozen) voices_advance(world->scene, step.dt);
  input_begin_frame(&world->input);
  if (step.advances) step_bodies(world, step.dt);
  if (!world->has_run && hooks->pointer) refresh_widgets(world); // the first click may be on one
  return step;
}

bool step_event(Step *step, Event *event) {
  World *world = step->world;
  if (!input_apply(&world->input, event)) return false;
  if (mouse_lock_begin_event(world, event)) {
    step->handled = true;
  } else if (event->kind == EVENT_RESIZE) {
    world->scene->width = event->x;
    world->scene->height = event->y;
    scene_changed(world->scene);
  } else if (event->kind == EVENT_KEY_DOWN || event->kind == EVENT_KEY_UP) {
    step->handled |= handle_key(world, event, step->hooks);
  } else if (event->kind != EVENT_AXIS) {
    step->handled |= handle_pointer(world, event, step->hooks);
  }
  mouse_lock_end_event(world, event);
  return true;
}

static void run_updates(const Step *step) {
  World *world = step->world;
  // Even while paused, on_update shows what a handler changed.
  if (step->advances || !world->has_run || step->handled) update_script(world, step->dt);
  for (; world->single_steps > 0; world->single_steps--) {
    double dt = world->scene->settings.speed / world->project->settings.fps;
    world->scene->time += dt;
    voices_advance(world->scene, dt);
    step_bodies(world, dt);
    update_script(world, dt);
  }
  refresh_widgets(world);
}

StepResult step_finish(Step *step) {
  World *world = step->world;
  Scene *scene = world->scene;
  world->may_have_changes |= step->handled;
  if (!world->is_frozen) scene_track_pointer(scene, &world->input);
  controls_fly(&scene->camera, &world->input, scene->bounds,
               world->has_run ? (float)step->seconds : 0);
  if (step->hooks->update) step->hooks->update(step->hooks->context);
  if (world->is_frozen) {
    scene_refresh(scene);
    return (StepResult){0};
  }
  run_updates(step);
  time_limit_end(&world->limit);
  StepResult result = {
      .failed = step->script_ran && world->stopped,
      .quit = world->output.request == REQUEST_QUIT,
      .restart = world->output.request == REQUEST_RESTART,
      .seconds = clock_now() - step->began,
  };
  world->output.request = REQUEST_NONE;
  if (world->prints) fflush(stdout);
  world_end_frame(world);
  return result;
}

StepResult world_step(World *world, double elapsed, Events *events, const StepHooks *hooks) {
  Step step = step_begin(world, elapsed, hooks);
  size_t kept = 0;
  for (size_t i = 0; i < events->count; i++) {
    Event event = events->items[i];
    if (step_event(&step, &event)) events->items[kept++] = event;
  }
  events->count = kept;
  return step_finish(&step);
}

void world_single_step(World *world) {
  world->single_steps += world->scene->settings.paused;
  world->scene->settings.paused = true;
}

bool world_trial_step(World *world, Error *error) {
  world->origin.had_trial_step = true;
  bool done = time_limit_begin(&world->limit, world->script, WORK_FRAME, error) &&
              script_update(world->script, 0, error) &&
              script_refresh_widgets(world->script, error);
  time_limit_end(&world->limit);
  if (done) world_end_frame(world);
  return done;
}

bool world_is_idle(const World *world) {
  return !script_runs(world) || world->scene->settings.paused ||
         !script_needs_updates(world->script);
}
