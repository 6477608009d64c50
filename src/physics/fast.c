#include "physics/fast.h"

#include "physics/shape/sweep.h"
#include "physics/touch.h"

static const float FAST_SHARE = 0.5F, SLOWEST_FAST = 0.005F; // of its half thickness, in a step
// Only the core of each part is swept, so that what it slides along is no obstacle. The smaller
// ones are for an obstacle that is in the larger already.
static const float CORES[] = {0.8F, 0.3F, 0};
static const float CONTACT = 1e-4F;
// Of a tip in a step, toward a dynamic body that it touches already. Any less is left to Bullet,
// which has that contact, or a heap of cards would not settle.
static const float LEAST_SWING = 0.2F;

enum { MOST_POSES = 64 }; // that are tried in one swing

typedef struct {
  Physics *physics;
  Body *body;
  const Part *part;
  Sweep sweep;           // as the other sees it
  bool has_met, is_deep; // the second: not with the largest core
  Body *first;           // that it meets
  float share;
  vec3s blocked; // the normal of that, if it was in it already
} Flight;

// Of its centre of mass, from which a model's origin may be far.
static vec3s move_of(const Body *body) {
  return glms_vec3_sub(body_mass_frame(body, body->now).position,
                       body_mass_frame(body, body->before).position);
}

// Then a heap on top of it could press it through, however slowly.
static bool has_sunk(const Body *body) {
  return body->role == BODY_DYNAMIC && body->depth > body->shape->half_thickness / 4;
}

static Convex core_of(const Flight *flight, float size) {
  Convex core = flight->part->convex;
  vec3s center = flight->part->hull ? flight->part->hull->bulk.center : glms_vec3_zero();
  mat4s shrink = matrix_compose(glms_vec3_scale(center, 1 - size), glms_mat4_identity(),
                                glms_vec3_broadcast(size));
  core.matrix = glms_mat4_mul(rigid_matrix(flight->body->now), glms_mat4_mul(core.matrix, shrink));
  return core;
}

static bool sweep_part(void *context, const Convex *obstacle) {
  Flight *flight = context;
  heap_poll();
  float half = convex_half_thickness(&flight->part->convex);
  float grown = fmaxf(flight->body->shape->least_half - half, 0);
  for (size_t i = 0; i < COUNT_OF(CORES); i++) {
    Convex core = core_of(flight, CORES[i]);
    Sweep sweep = flight->sweep;
    bool is_last = i + 1 == COUNT_OF(CORES);
    sweep.contact += is_last ? (half + grown) / 4 : grown * CORES[i];
    bool meets = sweep_against(&sweep, &core, obstacle);
    if (!meets && bullet_gap(&core, sweep.from, obstacle).distance > 0) break;
    if (!meets || (sweep.share == 0 && (!is_last || sweep.gap.distance <= 0))) continue;
    flight->sweep.share = sweep.share;
    flight->sweep.gap = sweep.gap;
    flight->has_met = true;
    flight->is_deep = i > 0;
    break;
  }
  return true;
}

static bool passes(const Body *a, const Body *b) {
  return a->settings.sensor || b->settings.sensor;
}

static bool meeting_matters(const Body *a, const Body *b) {
  if (a == b || !bullet_bodies_collide(a->bullet, b->bullet)) return false;
  return passes(a, b) ? a->listens || b->listens
                      : a->role == BODY_DYNAMIC || b->role == BODY_DYNAMIC;
}

static void sweep_body(void *context, void *owner) {
  Flight *flight = context;
  Body *body = flight->body, *other = owner;
  if (!meeting_matters(body, other)) return;
  vec3s move = glms_vec3_sub(move_of(body), move_of(other));
  bool is_pressed = has_sunk(body) && other->role != BODY_DYNAMIC && !passes(body, other);
  if (!is_pressed && vector_length(move) < FAST_SHARE * body->shape->half_thickness) return;
  flight->sweep = (Sweep){glms_vec3_negate(move), move, CONTACT, .share = flight->share};
  flight->has_met = false;
  mat4s matrix = rigid_matrix(body->now);
  for (size_t i = 0; i < body->shape->parts.all.count; i++) {
    flight->part = &body->shape->parts.all.items[i];
    if (flight->part->mesh) continue;
    parts_search(&other->shape->parts, rigid_matrix(other->now),
                 sweep_bounds(&flight->sweep, box_grow(box_transform(flight->part->bounds, matrix),
                                                       body->shape->least_half)),
                 sweep_part, flight);
  }
  if (flight->has_met && passes(body, other)) {
    flight->sweep.gap.distance = 0;
    float speed = -glms_vec3_dot(move, flight->sweep.gap.normal) * STEPS_PER_SECOND;
    touches_note(flight->physics, body, other, flight->sweep.gap, speed);
  } else if (flight->has_met) {
    flight->first = other;
    flight->blocked = flight->is_deep ? flight->sweep.gap.normal : glms_vec3_zero();
    flight->share = flight->sweep.share;
  }
}

// What is not dynamic has gone its whole way, and so carries the body along for the rest.
static void take_back(Physics *physics, Body *body, const Body *other, float share) {
  if (body->role != BODY_DYNAMIC) return;
  vec3s move = move_of(body);
  if (other->role != BODY_DYNAMIC) move = glms_vec3_sub(move, move_of(other));
  body->now.position = glms_vec3_muladds(move, share - 1, body->now.position);
  body->is_drawn = false;
  body_mark_pending(physics, body, PENDING_POSE);
}

// A stick that turns about its own length goes nowhere.
static float swing_length(const Body *body) {
  vec3s turn = glms_vec3_scale(body->velocity.angular, STEP_SECONDS);
  const Shape *shape = body->shape;
  turn = glms_quat_rotatev(glms_quat_conjugate(body->now.rotation), turn);
  float longest = 0;
  for (int corner = 0; corner < 8; corner++) {
    vec3s arm = glms_vec3_negate(shape->mass_frame.position);
    for (int i = 0; i < 3; i++)
      arm.raw[i] += (corner >> i & 1 ? shape->parts.bounds.max : shape->parts.bounds.min).raw[i];
    longest = fmaxf(longest, glms_vec3_norm(glms_vec3_cross(turn, arm)));
  }
  return longest;
}

static float inverse_mass(const Body *body) {
  return body->role == BODY_DYNAMIC ? 1 / body->settings.mass : 0;
}

static void stop_flight(Physics *physics, Body *body) {
  vec3s move = move_of(body);
  float fast = has_sunk(body) ? 0 : fmaxf(FAST_SHARE * body->shape->half_thickness, SLOWEST_FAST);
  if (!(glms_vec3_norm2(move) > fast * fast)) return;
  Flight flight = {physics, body, .share = 1};
  Sweep way = {glms_vec3_negate(move), move, .contact = CONTACT};
  bullet_world_search(physics->world, sweep_bounds(&way, body_bounds(body, body->now)), sweep_body,
                      &flight);
  if (!flight.first) return;
  take_back(physics, body, flight.first, flight.share);
  take_back(physics, flight.first, body, flight.share);
  // Bullet has had that contact, and has only spun the body round it.
  Body *other = flight.first;
  float own_ease = inverse_mass(body), other_ease = inverse_mass(other);
  vec3s relative = glms_vec3_sub(other->velocity.linear, body->velocity.linear);
  float closing = fmaxf(glms_vec3_dot(relative, flight.blocked), 0);
  // A tip that is as fast may have come from the other side.
  if (other_ease > 0 && closing * STEP_SECONDS < swing_length(body) + swing_length(other)) return;
  vec3s impulse = glms_vec3_scale(flight.blocked, closing / (own_ease + other_ease));
  body->velocity.linear = glms_vec3_muladds(impulse, own_ease, body->velocity.linear);
  other->velocity.linear = glms_vec3_muladds(impulse, -other_ease, other->velocity.linear);
}

// What turns fast is tried in poses along its way.
typedef struct {
  Physics *physics;
  Body *body;
  float length; // of the way of its tip
} Swing;

static float half_thickness(const Body *body) {
  return isinf(body->shape->half_thickness) ? SLOWEST_FAST : body->shape->half_thickness;
}

static Rigid pose_at(const Body *body, float share) {
  Rigid center =
      rigid_between(body_mass_frame(body, body->before), body_mass_frame(body, body->now), share);
  return rigid_multiply(center, rigid_inverse(body->shape->mass_frame));
}

static Gap gap_at(const Body *a, const Body *b, float share) {
  float growth = a->shape->growth + b->shape->growth;
  Gap gap = shapes_gap(a->shape, pose_at(a, share), b->shape, pose_at(b, share), growth, -INFINITY);
  gap.distance -= growth;
  return gap;
}

// No more than that, and much quicker.
static float least_gap_at(const Body *a, const Body *b, float share) {
  mat4s b_to_a = rigid_matrix(rigid_multiply(rigid_inverse(pose_at(a, share)), pose_at(b, share)));
  return boxes_gap(a->shape->parts.bounds, b->shape->parts.bounds, b_to_a) - a->shape->growth -
         b->shape->growth;
}

// As take_back.
static void turn_back(Physics *physics, Body *body, const Body *other, float share) {
  if (body->role != BODY_DYNAMIC) return;
  body->now = pose_at(body, share);
  if (other->role != BODY_DYNAMIC)
    body->now =
        rigid_multiply(other->now, rigid_multiply(rigid_inverse(pose_at(other, share)), body->now));
  body->is_drawn = false;
  body_mark_pending(physics, body, PENDING_POSE);
}

static void swing_at_body(void *context, void *owner) {
  const Swing *swing = context;
  Body *body = swing->body, *other = owner;
  float halfway = half_thickness(body) + half_thickness(other); // any deeper, and it is through
  if (swing->length < halfway || !meeting_matters(body, other)) return;
  // No gap closes by more than this in the step, so no pose need be tried until it could have.
  float way =
      swing->length + swing_length(other) + glms_vec3_distance(move_of(body), move_of(other));
  bool both_dynamic = body->role == BODY_DYNAMIC && other->role == BODY_DYNAMIC;
  float least = least_gap_at(body, other, 0), at_first = least > 0 ? 0 : NAN;
  for (float share = 0;;) {
    share += fmaxf((fmaxf(least, 0) + halfway / 2) / way, 1.0F / MOST_POSES);
    if (!(share < 1)) return;
    least = least_gap_at(body, other, share);
    if (least > -halfway / 8) continue;
    if (isnan(at_first)) at_first = fminf(gap_at(body, other, 0).distance, 0);
    if (at_first < 0 && both_dynamic && swing->length < LEAST_SWING) return;
    Gap gap = gap_at(body, other, share);
    if (gap.distance > at_first - halfway / 8) continue;
    if (passes(body, other)) {
      float speed = swing->length * STEPS_PER_SECOND;
      touches_note(swing->physics, body, other, gap, speed);
    } else {
      turn_back(swing->physics, body, other, share);
      turn_back(swing->physics, other, body, share);
    }
    return;
  }
}

static void stop_swing(Physics *physics, Body *body) {
  float angle = glms_vec3_norm(body->velocity.angular) * STEP_SECONDS;
  if (!(angle * body->shape->reach > half_thickness(body))) return;
  Swing swing = {physics, body, swing_length(body)};
  if (swing.length < half_thickness(body)) return;
  Box ends = box_union(body_bounds(body, body->before), body_bounds(body, body->now));
  float bulge = swing.length * angle / 8; // of an arc from its chord
  bullet_world_search(physics->world, box_grow(ends, bulge), swing_at_body, &swing);
}

static void for_each_awake(Physics *physics, void (*stop)(Physics *physics, Body *body)) {
  for (size_t i = 0; i < physics->moving.count; i++) {
    Body *body = physics->moving.items[i];
    if (body->is_awake && body->bullet) stop(physics, body);
  }
}

void bodies_stop_at_obstacles(Physics *physics) {
  for_each_awake(physics, stop_flight);
  for_each_awake(physics, stop_swing); // last, or what it carries along would seem to have flown
}
