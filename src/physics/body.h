// One body's properties, as a script gives them. physics/sync.h makes them take effect.
#pragma once

#include "physics/state.h"

extern const BodySettings BODY_DEFAULTS;

// NULL if it has none.
static inline Body *body_of(const Physics *physics, NodeIndex node) {
  Body *body = physics && node < physics->by_node.count ? physics->by_node.items[node] : NULL;
  return body && body->id == node_id(physics->scene, node) ? body : NULL;
}

// NULL unless that node is still there, and its kind is not none.
static inline Body *body_from_id(const Physics *physics, NodeId id) {
  Body *body = body_of(physics, node_from_id(physics->scene, id));
  return body && body->kind != BODY_NONE ? body : NULL;
}

// Makes one if there is none. It lasts until the user's code next runs.
Body *body_require(Physics *physics, NodeIndex node, Error *error);
// Gives a new node the properties of another, but not its joints.
bool body_copy(Physics *physics, NodeIndex copy, NodeIndex original, Error *error);

// Fails if the node is within one that a body of this kind cannot be in.
bool body_may_be(const Physics *physics, NodeIndex node, BodyKind kind, Error *error);
// Fails likewise, and changes nothing then.
bool body_set_kind(Physics *physics, Body *body, BodyKind kind, Error *error);
void body_configure(Physics *physics, Body *body, const BodySettings *settings);
void body_listen(Physics *physics, Body *body);

// Has the next step wake it, and tell Bullet of these.
void body_mark_pending(Physics *physics, Body *body, unsigned pending);
void body_mark_stale(Physics *physics, Body *body);
// Marks the bodies whose shape or place may have changed with this node. A NodeListener, whose
// context is the Physics.
void bodies_note_change(void *context, NodeIndex node);

// These are for a dynamic body, and all but the first for one that is in sync. Points are in the
// world.

// Slows it to what can be simulated, if need be.
void body_set_velocity(Physics *physics, Body *body, Velocity velocity);
// What an impulse at `arm` from the centre of mass would add to its velocity.
Velocity body_response(const Body *body, vec3s impulse, vec3s arm);
void body_push(Physics *physics, Body *body, vec3s impulse, vec3s arm);

static inline Rigid body_mass_frame(const Body *body, Rigid pose) {
  return body->shape->is_centered ? pose : rigid_multiply(pose, body->shape->mass_frame);
}

static inline Box body_bounds(const Body *body, Rigid pose) {
  return box_transform(body->shape->parts.bounds, rigid_matrix(pose));
}

Velocity velocity_limited(Velocity velocity);
