// Moves a world on by one frame. The time and the input are arguments, so a window, a replay and a
// test run the same code.
#pragma once

#include "runtime/world.h"

static const double LONGEST_STEP = 0.1; // in seconds; more time than that is lost

// What the caller's interface made of a pointer event. A zeroed one leaves it to the world.
typedef struct {
  bool taken;       // neither the camera nor the script sees it
  bool click_taken; // the camera sees it, but not the script
  bool used_widget;
  WidgetAction action; // if `used_widget`
} PointerUse;

// An interface between the user and the world. It is called within the step, since each event must
// meet what the one before it left. Any of the functions may be NULL.
typedef struct {
  void *context;
  PointerUse (*pointer)(void *context, const Event *event); // before the camera and the script
  void (*key)(void *context, const Event *event);           // a press that the script has not bound
  void (*update)(void *context);                            // after the events, before on_update
} StepHooks;

typedef struct {
  bool failed;        // the script stopped in this step, with the world's error
  bool quit, restart; // it asks for that
  double seconds;     // that the events and the script took
} StepResult;

// The clock, then each event, the camera, the script, and last the changed transforms. `elapsed` is
// in seconds, and means nothing on the fixed step. `events` are completed in place, and those that
// mean nothing are dropped. Once the script has failed, all the rest still goes on.
StepResult world_step(World *world, double elapsed, Events *events, const StepHooks *hooks);

// A step under way.
typedef struct {
  World *world;
  const StepHooks *hooks;
  double began, seconds, dt;
  bool script_ran, advances, handled;
} Step;

// world_step in its parts, for a caller that has something to do at each event.
Step step_begin(World *world, double elapsed, const StepHooks *hooks);
bool step_event(Step *step, Event *event); // false if it means nothing
StepResult step_finish(Step *step);

// For a hook: pauses, or if already paused adds a frame of 1 / fps to the step under way.
void world_single_step(World *world);

// A first frame that nobody sees, to learn whether the script survives one.
bool world_trial_step(World *world, Error *error);

// Whether, until the next event, steps would run no script.
bool world_is_idle(const World *world);
