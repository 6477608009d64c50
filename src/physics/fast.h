// Keeps what is fast from passing through what is thin.
#pragma once

#include "physics/body.h"

// After a step, within heap_run. Where a body has gone into or through another, it takes the
// dynamic of the two back to where they had just begun to overlap, for the next step to find their
// contact.
void bodies_stop_at_obstacles(Physics *physics);
