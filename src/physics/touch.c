#include "physics/touch.h"

#include "base/hash.h"

static const float TOUCHING = 0.002F, STILL_TOUCHING = 0.02F;
// What slides or rattles may lose its contacts for a moment.
enum { STEPS_TO_PART = 3 };

static uint64_t touch_key(const NodeId ids[2]) {
  const uint64_t sorted[] = {ids[ids[1] < ids[0]], ids[ids[1] >= ids[0]]};
  return hash_bytes(0, sorted, sizeof sorted);
}

static bool put_place(Physics *physics, size_t index) {
  uint64_t key = touch_key(physics->touches.items[index].ids);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never read through
  return map_put(physics->scene->budget, &physics->touch_places, key, (void *)(index + 1));
}

static bool has_ended(const Touch *touch) { return touch->steps_apart > STEPS_TO_PART; }

// Nothing is heard of two that sleep, and they touch as before.
void touches_age(Physics *physics) {
  size_t kept = 0;
  for (size_t i = 0; i < physics->touches.count; i++) {
    Touch touch = physics->touches.items[i];
    if (has_ended(&touch)) {
      map_remove(&physics->touch_places, touch_key(touch.ids));
      continue;
    }
    const Body *a = body_from_id(physics, touch.ids[0]), *b = body_from_id(physics, touch.ids[1]);
    if (!a || !b || (a->role == BODY_STATIC && b->role == BODY_STATIC))
      touch.steps_apart = STEPS_TO_PART + 1;
    else
      touch.steps_apart += a->is_awake || b->is_awake;
    physics->touches.items[kept] = touch;
    if (kept != i) put_place(physics, kept);
    kept++;
  }
  physics->touches.count = kept;
  physics->touch_cursor = 0;
}

void touches_note(Physics *physics, const Body *a, const Body *b, Gap gap, float speed) {
  Touch touch = {{a->id, b->id}, gap, .speed = speed};
  size_t place = (size_t)map_get(&physics->touch_places, touch_key(touch.ids));
  if (place) physics->touches.items[place - 1].steps_apart = 0;
  if (place || gap.distance > TOUCHING) return;
  heap_require(array_push(physics->scene->budget, &physics->touches, touch) &&
               put_place(physics, physics->touches.count - 1));
}

static float gap_after_step(const ContactPoint *point) {
  float gap = point->gap.distance - fmaxf(point->speed, 0) * STEP_SECONDS;
  return point->bounces ? fminf(gap, 0) : gap;
}

// As one, amid those that are about as near as the nearest.
void touches_note_contacts(void *physics, void *a, void *b, const ContactPoint *points, int count) {
  Gap nearest = {.distance = INFINITY};
  float speed = 0, shares = 0;
  for (int i = 0; i < count; i++) {
    float distance = gap_after_step(&points[i]);
    if (distance < nearest.distance) nearest = (Gap){distance, .normal = points[i].gap.normal};
    speed = fmaxf(speed, points[i].speed);
  }
  for (int i = 0; i < count; i++)
    if (gap_after_step(&points[i]) <= nearest.distance + STILL_TOUCHING)
      nearest.point = glms_vec3_lerp(nearest.point, points[i].gap.point, 1 / ++shares);
  touches_note(physics, a, b, nearest, speed);
}

// Bullet has no contacts for a pair of which neither is dynamic.
typedef struct {
  Physics *physics;
  Body *body;
} Mover;

static void measure_body(void *context, void *owner) {
  Body *mover = ((Mover *)context)->body, *other = owner;
  if (other == mover || other->role == BODY_DYNAMIC || !(mover->listens || other->listens)) return;
  Gap gap =
      shapes_gap(mover->shape, mover->now, other->shape, other->now, STILL_TOUCHING, TOUCHING);
  if (gap.distance > STILL_TOUCHING) return;
  vec3s relative = glms_vec3_sub(other->velocity.linear, mover->velocity.linear);
  float speed = fmaxf(glms_vec3_dot(relative, gap.normal), 0);
  touches_note(((Mover *)context)->physics, mover, other, gap, speed);
}

void touches_find_for_kinematic(Physics *physics) {
  for (size_t i = 0; physics->listener_count > 0 && i < physics->moving.count; i++) {
    Body *body = physics->moving.items[i];
    if (body->role != BODY_KINEMATIC || !body->is_awake) continue;
    bullet_world_search(physics->world, box_grow(body_bounds(body, body->now), STILL_TOUCHING),
                        measure_body, &(Mover){physics, body});
  }
}

static bool is_news(const Physics *physics, const Touch *touch, size_t side) {
  if (touch->is_told[side] != has_ended(touch)) return false;
  const Body *body = body_of(physics, node_from_id(physics->scene, touch->ids[side]));
  return body && body->listens && (has_ended(touch) || body_from_id(physics, touch->ids[!side]));
}

bool touches_have_news(const Physics *physics) {
  for (size_t i = 0; i < 2 * physics->touches.count; i++)
    if (is_news(physics, &physics->touches.items[i / 2], i % 2)) return true;
  return false;
}

bool touches_next_news(Physics *physics, TouchNews *news) {
  while (physics->touch_cursor < 2 * physics->touches.count) {
    size_t side = physics->touch_cursor % 2;
    Touch *touch = &physics->touches.items[physics->touch_cursor++ / 2];
    if (!is_news(physics, touch, side)) continue;
    touch->is_told[side] = !has_ended(touch);
    vec3s normal = side ? glms_vec3_negate(touch->gap.normal) : touch->gap.normal;
    *news = (TouchNews){touch->ids[side], touch->ids[!side],         !has_ended(touch),
                        touch->gap.point, glms_vec3_adds(normal, 0), touch->speed};
    return true;
  }
  return false;
}
