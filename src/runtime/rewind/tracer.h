// Finds the trail of one node through the past, by a replay of its own.
#pragma once

#include "runtime/rewind/past.h"

// A zeroed one has no trail.
typedef struct {
  Trail trail;
  Trail earlier; // as it was before the last save
  TrailRequest made;
  int saves; // that the trail has had
  Seek *seek;
} Tracer;

// Call in each of the window's frames, once the past shows the last save. It works as seek_pursue
// does. True while the trail has yet to cover what is `wanted`.
bool tracer_follow(Tracer *tracer, Past *past, TrailRequest wanted, double deadline);

// Stops reading the past. The trail stays.
void tracer_cancel(Tracer *tracer);
void tracer_clear(Tracer *tracer);
