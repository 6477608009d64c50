#include "physics/sync.h"

#include <stdlib.h>

#include "physics/shape/placing.h"
#include "scene/node/transform.h"

static const float FARTHEST = 1e6F, LARGEST = 1e5F;
static const float ROUNDING = 2e-6F, TURN_ROUNDING = 2e-5F;
// A kinematic body that goes farther than this in a frame, and much farther than in the frame
// before, has been put somewhere else and pushes nothing on the way.
static const float JUMP = 1, JUMP_FACTOR = 3;

static BodyList *list_for(Physics *physics, BodyKind role) {
  return role == BODY_STATIC ? &physics->fixed : &physics->moving;
}

static void forget_fixed_tree(Physics *physics) {
  box_tree_free(&physics->fixed_tree);
  physics->full_searches = 0;
}

static void leave(Physics *physics, Body *body) {
  if (body->role == BODY_NONE) return;
  physics->is_awake |= body->bullet != NULL;
  if (body->bullet && !physics->heap.is_broken) bullet_body_remove(physics->world, body->bullet);
  if (body->role == BODY_STATIC) forget_fixed_tree(physics);
  BodyList *list = list_for(physics, body->role);
  Body *last = list->items[--list->count];
  list->items[body->slot] = last;
  last->slot = body->slot;
  shape_release(&physics->shapes, body->shape, &physics->heap);
  body->shape = NULL;
  body->bullet = NULL;
  body->role = BODY_NONE;
}

// The list has room.
static void join(Physics *physics, Body *body, BodyKind role, Shape *shape) {
  BodyList *list = list_for(physics, role);
  body->slot = list->count;
  list->items[list->count++] = body;
  body->role = role;
  body->shape = shape;
  if (role == BODY_STATIC) forget_fixed_tree(physics);
  body_mark_pending(physics, body, PENDING_SETTINGS | PENDING_VELOCITY);
}

void body_destroy(Physics *physics, Body *body) {
  leave(physics, body);
  if (physics->by_node.items[body->node] == body) physics->by_node.items[body->node] = NULL;
  physics->listener_count -= body->listens;
  physics->body_count--;
  memory_free(body);
}

static void put(Physics *physics, Body *body, Rigid pose) {
  body->before = body->now = pose;
  body->seconds_left = 0;
  if (body->role != BODY_DYNAMIC) body->velocity = (Velocity){0};
  if (body->role == BODY_STATIC) forget_fixed_tree(physics);
  body_mark_pending(physics, body, PENDING_POSE);
}

static bool is_same_turn(versors a, versors b) {
  float side = copysignf(1, glms_quat_dot(a, b));
  for (int i = 0; i < 4; i++)
    if (fabsf(a.raw[i] - side * b.raw[i]) > TURN_ROUNDING) return false;
  return true;
}

// Only what the script has changed is taken from the node, which is up to a step behind.
static void follow_dynamic(Physics *physics, Body *body, Rigid pose) {
  enum { TURN = 3 };
  float rounding = ROUNDING * (1 + glms_vec3_norm_inf(pose.position));
  unsigned parts = (unsigned)!is_same_turn(pose.rotation, body->shown.rotation) << TURN;
  for (int i = 0; i < 3; i++)
    parts |= (unsigned)(fabsf(pose.position.raw[i] - body->shown.position.raw[i]) > rounding) << i;
  if (!parts) return;
  // What is set frame after frame is being held, and gathers no speed meanwhile.
  bool is_held = body->moved_in + 1 == physics->frame && body->sped_in != physics->frame;
  unsigned held = is_held ? parts & body->moved_parts : 0;
  for (int i = 0; i < 3; i++) {
    if (parts >> i & 1)
      body->before.position.raw[i] = body->now.position.raw[i] = pose.position.raw[i];
    if (held >> i & 1) body->velocity.linear.raw[i] = 0;
  }
  if (parts >> TURN) body->before.rotation = body->now.rotation = pose.rotation;
  if (held >> TURN) body->velocity.angular = glms_vec3_zero();
  body->moved_parts = body->moved_in == physics->frame ? body->moved_parts | parts : parts;
  body->moved_in = physics->frame;
  body->shown = pose;
  body_mark_pending(physics, body, PENDING_POSE | PENDING_VELOCITY);
}

// The steps that follow take it there. A step's slack keeps its speed even when frames are not.
static void follow_kinematic(Physics *physics, Body *body, Rigid pose) {
  float distance = glms_vec3_distance(pose.position, body->shown.position);
  bool is_first = body->moved_in != physics->frame;
  float usual = body->moved_in + 1 >= physics->frame ? body->moved_distance : 0;
  body->moved_distance = is_first ? distance : body->moved_distance + distance;
  body->moved_in = physics->frame;
  if (physics->frame_seconds == 0 || distance > JUMP + JUMP_FACTOR * usual)
    put(physics, body, pose);
  else if (is_first || body->seconds_left == 0)
    body->seconds_left =
        glm_clamp(body->seconds_left, STEP_SECONDS, 2 * STEP_SECONDS) + physics->frame_seconds;
  physics->is_awake = true;
}

static void follow(Physics *physics, Body *body, Rigid pose) {
  if (body->role == BODY_DYNAMIC) {
    follow_dynamic(physics, body, pose);
  } else if (!rigid_equal(pose, body->shown)) {
    (body->role == BODY_STATIC ? put : follow_kinematic)(physics, body, pose);
    body->shown = pose;
  }
}

static bool has_own_body(void *physics, NodeIndex node) {
  const Body *body = body_of(physics, node);
  return body && body->kind != BODY_NONE;
}

static bool is_within(Box box, float reach) {
  for (int i = 0; i < 3; i++)
    if (!(fabsf(box.min.raw[i]) <= reach && fabsf(box.max.raw[i]) <= reach)) return false;
  return true;
}

static Shape *shape_for(Physics *physics, const Body *body, const Placing *placing, Error *error) {
  Budget *budget = physics->scene->budget;
  PartSource source = {physics->scene, body->kind == BODY_STATIC ? NULL : &physics->hulls, true,
                       has_own_body, physics};
  Parts parts = {0};
  bool fits = is_within((Box){placing->pose.position, placing->pose.position}, FARTHEST) &&
              glm_vec4_isvalid((float *)placing->pose.rotation.raw);
  if (!parts_gather(&parts, &source, body->node, placing->stretch)) {
    budget_exceeded(budget, error);
    return NULL;
  }
  for (size_t i = 0; i < parts.all.count; i++)
    fits &= is_within(parts.all.items[i].bounds, LARGEST);
  if (!fits) {
    parts_free(&parts);
    error_set(error, FAULT_SCENE,
              "this body is too large or too far away: it may reach 100,000 units from its "
              "position, and that a million from the origin");
    return NULL;
  }
  Shape *shape = shape_share(&physics->shapes, budget, &parts, body->kind == BODY_DYNAMIC);
  if (!shape) budget_exceeded(budget, error);
  return shape;
}

static bool turns_with_clock(const Scene *scene, NodeIndex node) {
  while (node && !node_spins(&scene->nodes.items[node])) node = scene->nodes.items[node].parent;
  return node != NODE_ROOT;
}

static void turn_spin_into_velocity(Physics *physics, Body *body) {
  Scene *scene = physics->scene;
  vec3s axis = vector_unit(scene->details.items[body->node].axis);
  float speed = glm_rad((float)scene->nodes.items[body->node].spin);
  axis = glms_quat_rotatev(body->shown.rotation, axis);
  body_set_velocity(physics, body, (Velocity){body->velocity.linear, glms_vec3_scale(axis, speed)});
  node_set_spin(scene, body->node, 0);
}

static bool examine(Physics *physics, Body *body, Error *error) {
  Scene *scene = physics->scene;
  if (body->kind == BODY_NONE) {
    leave(physics, body);
    return true;
  }
  if (!body_may_be(physics, body->node, body->kind, error)) return false;
  bool spins = turns_with_clock(scene, body->node);
  BodyKind role = spins && body->kind == BODY_STATIC ? BODY_KINEMATIC : body->kind;
  BodyList *list = list_for(physics, role);
  if (!array_reserve(scene->budget, list, list->count + 1))
    return budget_exceeded(scene->budget, error);
  Placing placing = node_placing(scene, body->node);
  Shape *shape = shape_for(physics, body, &placing, error);
  if (!shape) return false;

  bool has_new_role = role != body->role;
  if (has_new_role || shape != body->shape) {
    leave(physics, body);
    join(physics, body, role, shape);
    body->stretch = placing.stretch;
  } else {
    shape_release(&physics->shapes, shape, &physics->heap);
  }
  if (has_new_role) put(physics, body, body->shown = placing.pose);
  follow(physics, body, placing.pose);
  body->spins = spins && role != BODY_DYNAMIC;
  if (spins && role == BODY_DYNAMIC) turn_spin_into_velocity(physics, body);
  return true;
}

static int later_first(const void *a, const void *b) {
  NodeId first = (*(Body *const *)a)->id, second = (*(Body *const *)b)->id;
  return (first < second) - (first > second);
}

bool physics_sync(Physics *physics, Error *error) {
  Scene *scene = physics->scene;
  BodyList *stale = &physics->stale;
  if (physics->all_are_stale || physics->reshapes != scene->resources.reshapes)
    for (size_t i = 0; i < physics->by_node.count; i++)
      body_mark_stale(physics, physics->by_node.items[i]);
  physics->all_are_stale = false;
  physics->reshapes = scene->resources.reshapes;
  // The order of the marks is not the same in a replay, since the editor makes some.
  if (stale->count > 1) qsort(stale->items, stale->count, sizeof(Body *), later_first);
  for (; stale->count > 0; stale->count--) {
    Body *body = stale->items[stale->count - 1];
    if (body_of(physics, body->node) != body) {
      body_destroy(physics, body);
      continue;
    }
    physics->moves_nodes = true;
    bool done = examine(physics, body, error);
    physics->moves_nodes = false;
    if (!done) return scene_locate(scene, scene->details.items[body->node].source, error);
    body->is_stale = false;
  }
  return true;
}

bool physics_draw(Physics *physics, float share, Error *error) {
  bool done = physics_sync(physics, error);
  physics->moves_nodes = true;
  for (size_t i = 0; done && i < physics->moving.count; i++) {
    Body *body = physics->moving.items[i];
    if (body->role != BODY_DYNAMIC || body->is_drawn) continue;
    body->is_drawn = !body->is_awake;
    Rigid pose = rigid_between(body->before, body->now, share);
    if (rigid_equal(pose, body->shown)) continue;
    body->shown = pose;
    done = node_set_placing(physics->scene, body->node, &(Placing){pose, body->stretch}, error);
  }
  physics->moves_nodes = false;
  return done;
}

typedef struct {
  const BodyList *fixed;
  Box box;
  void (*visit)(void *context, const Body *body);
  void *context;
} Search;

static Box bounds_of(const void *bodies, size_t index) {
  const Body *body = ((Body *const *)bodies)[index];
  return box_include(body_bounds(body, body->shown), body->shown.position);
}

static bool enters(void *search, Box box) { return boxes_meet(((Search *)search)->box, box); }

static void visit_fixed(void *context, size_t index) {
  const Search *search = context;
  search->visit(search->context, search->fixed->items[index]);
}

void bodies_search(Physics *physics, Box box, void (*visit)(void *context, const Body *body),
                   void *context) {
  const BodyList *fixed = &physics->fixed;
  BoxTree *tree = &physics->fixed_tree;
  if (!tree->count && fixed->count && ++physics->full_searches >= BOX_TREE_COST)
    box_tree_build(tree, physics->scene->budget, fixed->count, bounds_of, fixed->items);
  box_tree_search(tree, &(BoxSearch){enters, visit_fixed, &(Search){fixed, box, visit, context}});
  for (size_t i = tree->count; i < fixed->count; i++) visit(context, fixed->items[i]);
  for (size_t i = 0; i < physics->moving.count; i++) visit(context, physics->moving.items[i]);
}
