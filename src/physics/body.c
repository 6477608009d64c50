#include "physics/body.h"

#include "scene/node/hierarchy.h"
#include "scene/node/node.h"

const BodySettings BODY_DEFAULTS = {.mass = 1, .friction = 0.5F};

static const float FASTEST = 10000;
static const float FASTEST_TURN = (float)M_PI / 4 * STEPS_PER_SECOND; // Bullet turns no faster

enum { FEW_NODES = 64 };

void body_mark_stale(Physics *physics, Body *body) {
  if (!body || body->is_stale) return;
  body->is_stale = true;
  physics->stale.items[physics->stale.count++] = body;
}

void body_mark_pending(Physics *physics, Body *body, unsigned pending) {
  body->pending |= pending;
  physics->fixed_are_pending |= body->role == BODY_STATIC;
  physics->is_awake |= physics->moving.count > 0;
}

void bodies_note_change(void *context, NodeIndex node) {
  Physics *physics = context;
  const Scene *scene = physics->scene;
  if (physics->moves_nodes || physics->all_are_stale || !node) return;
  for (NodeIndex above = node; (above = scene->nodes.items[above].parent);)
    body_mark_stale(physics, body_of(physics, above));
  int visits = 0;
  for (NodeIndex under = node; under; under = node_next_under(scene, node, under)) {
    body_mark_stale(physics, body_of(physics, under));
    physics->all_are_stale = ++visits > FEW_NODES;
    if (physics->all_are_stale) return;
  }
}

Body *body_require(Physics *physics, NodeIndex node, Error *error) {
  Budget *budget = physics->scene->budget;
  Body *body = body_of(physics, node);
  if (body) return body;
  if (array_reserve(budget, &physics->by_node, (size_t)node + 1) &&
      array_reserve(budget, &physics->stale, physics->body_count + 1))
    body = memory_zeroed(budget, sizeof *body);
  if (!body) {
    budget_exceeded(budget, error);
    return NULL;
  }
  while (physics->by_node.count <= node) physics->by_node.items[physics->by_node.count++] = NULL;
  body_mark_stale(physics, physics->by_node.items[node]); // of a removed node, and now lost to view
  physics->by_node.items[node] = body;
  physics->body_count++;
  *body = (Body){.id = node_id(physics->scene, node), .node = node, .settings = BODY_DEFAULTS};
  return body;
}

bool body_copy(Physics *physics, NodeIndex copy, NodeIndex original, Error *error) {
  const Body *from = body_of(physics, original);
  if (!from) return true;
  Body *body = body_require(physics, copy, error);
  if (!body) return false;
  body->settings = from->settings;
  if (from->kind == BODY_DYNAMIC) body->velocity = from->velocity;
  return body_set_kind(physics, body, from->kind, error);
}

bool body_may_be(const Physics *physics, NodeIndex node, BodyKind kind, Error *error) {
  const Node *nodes = physics->scene->nodes.items;
  for (NodeIndex above = nodes[node].parent; above && kind; above = nodes[above].parent) {
    const Body *outer = body_of(physics, above);
    BodyKind outer_kind = outer ? outer->kind : BODY_NONE;
    const char *name = NODE_KIND_NAMES[nodes[above].kind];
    int line = physics->scene->details.items[above].source.line;
    if (outer_kind == BODY_DYNAMIC || (outer_kind == BODY_KINEMATIC && kind == BODY_DYNAMIC))
      return error_set(error, FAULT_SCENE,
                       "a body cannot be inside a moving body, the %s of line %d; leave out its "
                       "body to make it a part of that one, or its parent and use a joint",
                       name, line);
    if (kind == BODY_DYNAMIC && node_spins(&nodes[above]))
      return error_set(error, FAULT_SCENE,
                       "a dynamic body cannot be inside a node that spins, the %s of line %d; make "
                       "it \"kinematic\", or leave out its parent",
                       name, line);
  }
  return true;
}

bool body_set_kind(Physics *physics, Body *body, BodyKind kind, Error *error) {
  if (body->kind == kind) return true;
  if (!body_may_be(physics, body->node, kind, error)) return false;
  if (kind != BODY_DYNAMIC) body->velocity = (Velocity){0};
  body->kind = kind;
  bodies_note_change(physics, body->node);
  return true;
}

void body_configure(Physics *physics, Body *body, const BodySettings *settings) {
  const BodySettings *own = &body->settings;
  if (own->mass == settings->mass && own->friction == settings->friction &&
      own->bounce == settings->bounce && own->damping == settings->damping &&
      own->upright == settings->upright && own->sensor == settings->sensor)
    return;
  body->settings = *settings;
  body_mark_pending(physics, body, PENDING_SETTINGS | PENDING_VELOCITY);
}

void body_listen(Physics *physics, Body *body) {
  physics->listener_count += !body->listens;
  body->listens = true;
  body_mark_pending(physics, body, PENDING_SETTINGS);
}

static vec3s at_most(vec3s vector, float length) {
  if (glms_vec3_norm2(vector) <= length * length) return vector;
  for (int i = 0; i < 3; i++)
    vector.raw[i] = isnan(vector.raw[i]) ? 0 : glm_clamp(vector.raw[i], -FLT_MAX, FLT_MAX);
  return glms_vec3_scale(vector_unit(vector), fminf(length, vector_length(vector)));
}

Velocity velocity_limited(Velocity velocity) {
  return (Velocity){at_most(velocity.linear, FASTEST), at_most(velocity.angular, FASTEST_TURN)};
}

void body_set_velocity(Physics *physics, Body *body, Velocity velocity) {
  velocity = velocity_limited(velocity);
  if (glms_vec3_eqv(velocity.linear, body->velocity.linear) &&
      glms_vec3_eqv(velocity.angular, body->velocity.angular))
    return;
  body->velocity = velocity;
  body_mark_pending(physics, body, PENDING_VELOCITY);
}

Velocity body_response(const Body *body, vec3s impulse, vec3s arm) {
  versors axes = body_mass_frame(body, body->now).rotation;
  impulse = glms_vec3_divs(impulse, body->settings.mass);
  vec3s twist = glms_quat_rotatev(glms_quat_conjugate(axes), glms_vec3_cross(arm, impulse));
  return (Velocity){impulse, glms_quat_rotatev(axes, glms_vec3_div(twist, body->shape->inertia))};
}

void body_push(Physics *physics, Body *body, vec3s impulse, vec3s arm) {
  Velocity more = body_response(body, impulse, arm);
  body_set_velocity(physics, body,
                    (Velocity){glms_vec3_add(body->velocity.linear, more.linear),
                               glms_vec3_add(body->velocity.angular, more.angular)});
}
