// Finds places along the bottom of the window that cover as little as they can.
#pragma once

#include "hud/painter.h"

// What is there already. A zeroed one is empty, and a full one takes no notice of more.
typedef struct {
  struct {
    Rect rect;
    bool firm; // never to be covered
  } members[32];
  size_t count;
} Crowd;

typedef enum { CORNER_LEFT, CORNER_RIGHT } Corner;

// Notes something that is better left uncovered.
void crowd_add(Crowd *crowd, Rect rect);

// Takes the best place of that size in `room`, near one of its bottom corners. Places that were
// taken never overlap, so it is false if they leave none.
bool crowd_take(Crowd *crowd, Rect room, Corner corner, vec2s size, Rect *place);
