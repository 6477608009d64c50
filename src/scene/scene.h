// All that a script builds and a renderer draws. It holds no Lua and no OpenGL, so one can be built
// on any thread while another is on show.
#pragma once

#include "input/input.h"
#include "scene/data/scene.h"

// `budget` pays for all that is in it, and must outlive it.
Scene *scene_create(Budget *budget, Error *error);
// Whatever else holds one of its resources must have let go.
void scene_destroy(Scene *scene);

// Brings spaces and bounds up to date, at the cost of what changed.
void scene_refresh(Scene *scene);
// Only the spaces, and the bounds that moving them does not mark as stale.
void scene_place_spaces(Scene *scene);

// Lets go of the meshes and materials that only emptied batches still hold.
void scene_drop_empty_batches(Scene *scene);

// Call once a frame, after the events.
void scene_track_pointer(Scene *scene, const Input *input);

// Refreshes, and does the housekeeping that is due once a frame, before drawing.
void scene_end_frame(Scene *scene);

// The camera's view of the scene: as it is now, which refreshes it, or as of the last refresh.
View scene_view(Scene *scene);
View scene_last_view(const Scene *scene);

// Changes with `revision`, and with all else that the pictures of a refreshed scene depend on: its
// camera and the canvases', and the clock if anything follows it.
uint64_t scene_picture_key(const Scene *scene, uint64_t revision);
