#include "hud/crowd.h"

#include "base/memory.h"

static const float GAP = 5;
// Going up is cheaper than going along, so that things stack, and a label's width moves nothing.
static const float COST_ALONG = 4, COST_OF_COVERING = 20;

enum { KEPT_FOR_TAKEN = 8 };

static void join(Crowd *crowd, Rect rect, bool firm) {
  if (crowd->count + (firm ? 0 : KEPT_FOR_TAKEN) >= COUNT_OF(crowd->members)) return;
  crowd->members[crowd->count].rect = rect;
  crowd->members[crowd->count++].firm = firm;
}

void crowd_add(Crowd *crowd, Rect rect) {
  if (rect.width > 0 && rect.height > 0) join(crowd, rect, false);
}

static float shared_area(Rect a, Rect b) {
  return fmaxf(fminf(rect_right(a), rect_right(b)) - fmaxf(a.x, b.x), 0) *
         fmaxf(fminf(rect_bottom(a), rect_bottom(b)) - fmaxf(a.y, b.y), 0);
}

static float cost_of(const Crowd *crowd, Rect rect, Rect home) {
  float cost = home.y - rect.y + COST_ALONG * fabsf(rect.x - home.x);
  for (size_t i = 0; i < crowd->count; i++) {
    float area = shared_area(rect, crowd->members[i].rect);
    if (area > 0) cost += crowd->members[i].firm ? INFINITY : COST_OF_COVERING * area;
  }
  return cost;
}

static float x_beside(Rect other, Corner corner, float width, Rect room) {
  float x = corner == CORNER_LEFT ? ceilf(rect_right(other)) + GAP : floorf(other.x) - GAP - width;
  return fmaxf(fminf(x, rect_right(room) - width), room.x);
}

// Tries each place that stands on the floor or on a member, and against the wall or a member.
bool crowd_take(Crowd *crowd, Rect room, Corner corner, vec2s size, Rect *place) {
  const Rect home = {corner == CORNER_LEFT ? room.x : rect_right(room) - size.x,
                     rect_bottom(room) - size.y, size.x, size.y};
  float least = INFINITY;
  for (size_t below = 0; below <= crowd->count; below++) {
    Rect rect = home;
    if (below < crowd->count) rect.y = floorf(crowd->members[below].rect.y) - GAP - size.y;
    if (below < crowd->count && (rect.y < room.y || rect.y > home.y)) continue;
    for (size_t beside = 0; beside <= crowd->count; beside++) {
      rect.x = beside < crowd->count ? x_beside(crowd->members[beside].rect, corner, size.x, room)
                                     : home.x;
      float cost = cost_of(crowd, rect, home);
      if (cost < least) least = cost, *place = rect;
    }
  }
  if (isinf(least)) return false;
  join(crowd, *place, true);
  return true;
}
