// One run of the user's script, with the scene that it built. A save makes a new world beside the
// old. One thread at a time uses a world, and none of it needs OpenGL.
#pragma once

#include "runtime/carry_over.h"
#include "runtime/files/file_log.h"
#include "runtime/kept/handover.h"
#include "runtime/project.h"
#include "runtime/time_limit.h"
#include "scene/camera/controls.h"

// The fit that a camera got between the top level and the first frame.
typedef struct {
  bool pending;
  Camera unfitted, fitted;
  uint64_t revision; // of the scene that it fits
} FirstFit;

// On the fixed step the time is worked out from a count of frames, since a sum would drift.
typedef struct {
  double from, speed, reached;
  int64_t frames;
} FixedClock;

// What a world has from its window, and passes on to the next whatever the script.
typedef struct {
  float width, height;
  Input input;
  Controls controls;
  FixedClock clock;
} Surroundings;

// With the kept values, this is all that went into a world before its first frame on show.
typedef struct {
  Surroundings at_load, at_show;
  CarryOver carry;      // before the top level
  CarriedValues latest; // the old scene's, as this one went on show
  bool had_trial_step;
} Origin;

typedef struct {
  const Project *project;
  Budget budget;
  Host host;
  FileLog files;
  TimeLimit limit;
  Scene *scene;
  ScriptOutput output;
  Script *script;        // NULL until world_load
  NodeObserver observer; // for the caller to set before that
  double load_seconds;   // that the top level took

  Input input;
  Controls controls;
  FixedClock clock;
  ClockLog os_clocks;
  int single_steps; // that the step under way is to add

  Origin origin;
  CarryOver carry;
  Handover handover;
  const Bytes *stored; // borrowed, or NULL; as in ScriptSetup, for the caller to set before loading
  const Bytes *kept;   // likewise, in place of a handover
  Bytes restored;      // likewise, but owned
  bool may_have_changes; // in its kept values, since the caller last cleared this
  FirstFit first_fit;

  // The first few that the window has yet to show. Standard error gets them all.
  char notices[3][256];
  size_t notice_count;

  bool prints, gives_notices; // true at first
  bool is_frozen;             // steps move only the camera: neither the script nor the clock
  bool script_moves_camera;   // it has, since its first frame

  bool has_run; // has had its first frame
  bool stopped; // by `error`, so that the script runs no more
  Error error;
} World;

// An empty scene of the project's size. `project` outlives it.
World *world_create(const Project *project, Error *error);
void world_destroy(World *world); // NULL is fine
// Frees all but the list of the files that it read.
void world_empty(World *world);

Surroundings world_surroundings(const World *world);
void world_set_surroundings(World *world, const Surroundings *surroundings);

// Before loading: takes over the size, input and stores of the world on show, and unless `afresh`
// all that a save carries over.
void world_inherit(World *world, World *old, bool afresh);

// Runs the top level.
bool world_load(World *world, Error *error);

// Once loaded: takes in what happened to the old world meanwhile.
bool world_catch_up(World *world, World *old, Error *error);
// Many kept values take some frames longer. This takes them in if they are ready, or if it `waits`.
bool world_finish_catching_up(World *world, bool waits, Error *error);

// Call when changes to its kept values have been merged in between two steps.
void world_note_merge(World *world);

// Fits a camera that is not placed yet, and readies the scene for drawing.
void world_end_frame(World *world);
