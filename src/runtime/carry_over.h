// The camera, clock and view settings that a save carries from one scene to the next, part by part,
// unless it edits that part.
#pragma once

#include "scene/scene.h"
#include "script/vm/output.h"

typedef struct {
  Camera camera;
  bool wireframe, paused;
  double speed, time;
} CarriedValues;

// Those values as a top level set them, by which an edit to one is told.
typedef struct {
  CarriedValues values;
  bool sets_time;
  float fit_aspect; // as in ScriptOutput
} TopLevelValues;

// One scene's. A zeroed one carries nothing into it.
typedef struct {
  bool active;
  CarriedValues taken; // from the old scene, as the load began
  TopLevelValues declared, declared_before;
} CarryOver;

CarriedValues carry_over_values(const Scene *scene);

// Before the top level, which already sees the old scene's time.
void carry_over_begin(CarryOver *carry, Scene *scene, const CarryOver *old, const Scene *old_scene);

// After the top level, active or not.
void carry_over_apply(CarryOver *carry, Scene *scene, const ScriptOutput *output);

// If active, as the scene goes on show: takes in what changed in the old one meanwhile.
void carry_over_catch_up(const CarryOver *carry, Scene *scene, const CarriedValues *old);

// Position, target and up, which carry over as one.
bool carry_over_same_pose(const Camera *a, const Camera *b);
// The lens and the controls too.
bool carry_over_same_camera(const Camera *a, const Camera *b);
