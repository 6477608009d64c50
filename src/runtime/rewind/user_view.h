// The user's camera, window and input while the past is on show. They are lent to whichever world
// is shown, which gets its own back before it runs.
#pragma once

#include "runtime/world.h"

typedef struct {
  Surroundings surroundings;
  Camera camera;
  bool wireframe, paused;
} Viewing;

typedef struct {
  Viewing user;
  Viewing own;         // of the world that has the user's
  Camera lent;         // as that world got it
  bool is_moved;       // by the user
  bool follows_script; // until then, since the script moves the camera
  bool flips_wireframe;
} UserView;

// Starts from the live world's.
void user_view_begin(UserView *view, const World *world);

// The world is frozen from the first of these until the second.
void user_view_lend(UserView *view, World *world);
void user_view_take_back(UserView *view, World *world);

// A save has edited the camera, or left it as it was lent. `world` is the one that has the view.
void user_view_take_edit(UserView *view, World *world, const Camera *camera);

// For the world that runs on, once it has been taken back: leaves it the view, unless that is the
// script's, and adds the events that bring its input up to the user's.
void user_view_end(const UserView *view, World *world, Events *events);
