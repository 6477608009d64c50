// Keeps bodies and their nodes in agreement.
#pragma once

#include "physics/body.h"

// Takes in what has become of the nodes, at the cost of what changed. A change that was undone has
// no effect. A failure is at the line that made the body, which stays out of sync.
bool physics_sync(Physics *physics, Error *error);

// Puts the nodes of dynamic bodies that far from the step before last to the last.
bool physics_draw(Physics *physics, float share, Error *error);

// Visits the bodies whose nodes may meet the box. They are in sync.
void bodies_search(Physics *physics, Box box, void (*visit)(void *context, const Body *body),
                   void *context);

// Frees it, and takes it out of every list but that of the stale.
void body_destroy(Physics *physics, Body *body);
