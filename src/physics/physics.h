// The simulation of one scene's bodies, in fixed steps of its clock. One thread at a time uses it,
// and any number of them may run side by side.
#pragma once

#include "physics/sync.h"

#define DEFAULT_GRAVITY VEC3(0, -9.81F, 0)

// Both outlive it.
Physics *physics_create(Scene *scene, const Host *host, Error *error);
void physics_destroy(Physics *physics); // NULL is fine

void physics_set_gravity(Physics *physics, vec3s gravity);

// A frame in which the clock moves: begin, step while one is due, and show. Once memory or time has
// run out in a step, every later one fails too.
bool physics_begin_frame(Physics *physics, double seconds, Error *error);
bool physics_step_is_due(const Physics *physics);
bool physics_step(Physics *physics, Error *error);
bool physics_show(Physics *physics, Error *error);

// Of any frame, once the script has had its turn.
bool physics_end_frame(Physics *physics, Error *error);
