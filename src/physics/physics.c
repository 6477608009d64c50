#include "physics/physics.h"

#include "physics/fast.h"
#include "physics/joint.h"
#include "physics/shape/colliders.h"
#include "physics/touch.h"

static const double CLOCK_ROUNDING = 1e-4; // of a step
// Beyond this, floats are too coarse. What flies or falls that far stops, and so can sleep.
static const float EDGE = 10000;
static const float LONGEST_STRIDE = 1000; // in a step; any longer, and the solver has gone astray
static const float DRIFTING = 1e-4F;
static const float UPRIGHT_GRIP = 0.5F; // a lever arm, as a share of the radius of gyration

Physics *physics_create(Scene *scene, const Host *host, Error *error) {
  Physics *physics = memory_require(scene->budget, sizeof *physics, error);
  if (!physics) return NULL;
  physics->scene = scene;
  physics->heap.budget = scene->budget;
  physics->heap.host = host;
  physics->gravity = DEFAULT_GRAVITY;
  physics->frame = 2; // so that no new body seems to have moved in the one before
  scene->listener = (NodeListener){bodies_note_change, physics};
  return physics;
}

void physics_destroy(Physics *physics) {
  if (!physics) return;
  physics->scene->listener = (NodeListener){0};
  physics->heap.is_broken = true; // so that Bullet is left alone
  for (size_t i = 0; i < physics->by_node.count; i++)
    body_mark_stale(physics, physics->by_node.items[i]);
  for (size_t i = 0; i < physics->stale.count; i++) body_destroy(physics, physics->stale.items[i]);
  for (size_t i = 0; i < physics->joints.count; i++) memory_free(physics->joints.items[i]);
  heap_free_all(&physics->heap);
  hulls_sweep(&physics->hulls);
  box_tree_free(&physics->fixed_tree);
  array_free(&physics->by_node);
  array_free(&physics->stale);
  array_free(&physics->moving);
  array_free(&physics->fixed);
  array_free(&physics->joints);
  array_free(&physics->touches);
  map_free(&physics->shapes);
  map_free(&physics->hulls);
  map_free(&physics->joints_by_id);
  map_free(&physics->touch_places);
  memory_free(physics);
}

void physics_set_gravity(Physics *physics, vec3s gravity) {
  if (glms_vec3_eqv(gravity, physics->gravity)) return;
  physics->gravity = gravity;
  physics->has_new_gravity = true;
  for (size_t i = 0; i < physics->moving.count; i++)
    body_mark_pending(physics, physics->moving.items[i], PENDING_VELOCITY);
}

static void configure(const Body *body, Rigid mass_frame) {
  vec3s inertia = body->shape->inertia;
  float rolling = body->shape->rolling;
  if (body->settings.upright) {
    // With uneven inertia, the axes that are held would upset the solver.
    vec3s up = glms_quat_rotatev(glms_quat_conjugate(mass_frame.rotation), VEC3(0, 1, 0));
    inertia = glms_vec3_broadcast(glms_vec3_dot(inertia, glms_vec3_mul(up, up)));
    // It stands on the point below its centre, where friction would not stop it turning.
    rolling = fmaxf(rolling, UPRIGHT_GRIP * sqrtf(inertia.y));
  }
  bullet_body_configure(body->bullet, &body->settings, inertia, rolling, body->listens);
}

static void tell_bullet(Physics *physics, Body *body) {
  BulletWorld *world = physics->world;
  Rigid pose = body_mass_frame(body, body->now);
  bool is_new = !body->bullet;
  if (is_new) {
    body->bullet = bullet_body_create(world, body->role, shape_for_bullet(body->shape), pose, body);
    body->build = ++physics->builds;
  } else if (body->pending & PENDING_POSE) {
    bullet_body_wake_neighbors(world, body->bullet);
    bullet_body_place(world, body->bullet, pose);
  }
  if (body->pending & PENDING_SETTINGS) configure(body, pose);
  if ((body->role != BODY_DYNAMIC || !is_new) && body->pending & (PENDING_POSE | PENDING_SETTINGS))
    bullet_body_wake_neighbors(world, body->bullet);
  if (body->settings.upright) body->velocity.angular.x = body->velocity.angular.z = 0;
  bullet_body_set_velocity(body->bullet, body->velocity);
  bullet_body_wake(body->bullet);
  body->is_awake = body->role != BODY_STATIC;
  body->pending = 0;
}

// Gives it the velocity for this step's part of its way. Bullet leaves it where it was.
static void drive_kinematic(Body *body) {
  body->before = body->now;
  if (body->seconds_left > 0) {
    body->now = rigid_between(body->before, body->shown, STEP_SECONDS / body->seconds_left);
    body->seconds_left = fmaxf(body->seconds_left - STEP_SECONDS, 0);
    body->is_awake = true;
    bullet_body_wake(body->bullet);
  }
  if (!body->is_awake) return;
  body->velocity = velocity_limited(rigid_velocity(body->before, body->now, STEP_SECONDS));
  bullet_body_set_velocity(body->bullet, body->velocity);
}

static void prepare_step(Physics *physics) {
  if (!physics->world) {
    physics->world = bullet_world_create(touches_note_contacts, physics);
    physics->has_new_gravity = true;
  }
  joints_pull_springs(physics);
  for (size_t i = 0; physics->fixed_are_pending && i < physics->fixed.count; i++)
    if (physics->fixed.items[i]->pending) tell_bullet(physics, physics->fixed.items[i]);
  physics->fixed_are_pending = false;
  for (size_t i = 0; i < physics->moving.count; i++) {
    Body *body = physics->moving.items[i];
    if (body->pending) tell_bullet(physics, body);
    if (body->role == BODY_KINEMATIC) drive_kinematic(body);
  }
  if (physics->has_new_gravity) bullet_world_set_gravity(physics->world, physics->gravity);
  physics->has_new_gravity = false;
  joints_tell_bullet(physics);
}

static bool has_left_the_world(const Body *body) {
  for (int i = 0; i < 3; i++) {
    float place = body->now.position.raw[i];
    if (fabsf(place) > EDGE && place * body->velocity.linear.raw[i] > 0) return true;
  }
  return false;
}

static void read_dynamic(Physics *physics, Body *body) {
  BodyMotion motion = bullet_body_take_motion(body->bullet);
  body->before = body->now;
  body->is_drawn = false;
  float stride = glms_vec3_distance(motion.pose.position, body->now.position) - body->shape->reach;
  if (!(stride < LONGEST_STRIDE) || !glm_vec4_isvalid(motion.pose.rotation.raw)) {
    body->velocity = (Velocity){0};
    bullet_body_remove(physics->world, body->bullet);
    body->bullet = NULL;
    body_mark_pending(physics, body, PENDING_SETTINGS);
    return;
  }
  body->now = body->shape->is_centered
                  ? motion.pose
                  : rigid_multiply(motion.pose, rigid_inverse(body->shape->mass_frame));
  body->depth = motion.depth;
  body->velocity = motion.velocity;
  body_set_velocity(physics, body, motion.velocity); // which limits it
  if (has_left_the_world(body)) {
    bullet_body_put_to_sleep(body->bullet);
    body->is_awake = false;
    body->pending = 0;
  } else if (body->is_awake && !motion.has_contacts && body->joint_count == 0 &&
             glms_vec3_norm_inf(glms_vec3_add(glms_vec3_abs(motion.velocity.linear),
                                              glms_vec3_abs(motion.velocity.angular))) > DRIFTING) {
    bullet_body_wake(body->bullet); // nothing is there to bring it to rest
  }
  if (body->is_awake) return;
  body->before = body->now;
  body->velocity = (Velocity){0};
}

static void step(void *context) {
  Physics *physics = context;
  const BodyList *moving = &physics->moving;
  prepare_step(physics);
  touches_age(physics);
  bullet_world_step(physics->world, 1.0 / STEPS_PER_SECOND);
  physics->is_awake = false;
  for (size_t i = 0; i < moving->count; i++) {
    Body *body = moving->items[i];
    heap_poll();
    bool was_awake = body->is_awake;
    body->is_awake = bullet_body_is_awake(body->bullet);
    if (body->role == BODY_DYNAMIC && (was_awake || body->is_awake)) read_dynamic(physics, body);
    if (body->role == BODY_KINEMATIC && !rigid_equal(body->before, body->now))
      bullet_body_place(physics->world, body->bullet, body->now);
    physics->is_awake |= body->is_awake;
  }
  bodies_stop_at_obstacles(physics);
  touches_find_for_kinematic(physics);
}

bool physics_begin_frame(Physics *physics, double seconds, Error *error) {
  physics->frame++;
  physics->frame_seconds = (float)seconds;
  physics->steps_owed += seconds * STEPS_PER_SECOND;
  for (size_t i = 0; i < physics->moving.count; i++)
    if (physics->moving.items[i]->spins) body_mark_stale(physics, physics->moving.items[i]);
  return physics_sync(physics, error);
}

bool physics_step_is_due(const Physics *physics) {
  return physics->steps_owed > CLOCK_ROUNDING && (physics->is_awake || physics->stale.count > 0);
}

// At the line of a body that is awake.
static bool explain_failure(const Physics *physics, Error *error) {
  const Body *blamed = NULL;
  size_t awake = 0;
  for (size_t i = 0; i < physics->moving.count; i++) {
    const Body *body = physics->moving.items[i];
    awake += body->is_awake || body->pending;
    if (!blamed || body->is_awake || body->pending) blamed = body;
  }
  if (error->is_timeout) {
    error_set(error, FAULT_SCENE,
              "timeout: one frame's steps took too long, with %zu %s awake; there may be too many, "
              "or many in one place, or scene.speed may be too high%s",
              awake, awake == 1 ? "body" : "bodies", SEE_OPTION("--timeout"));
    error->is_timeout = true;
  }
  return blamed &&
         scene_locate(physics->scene, physics->scene->details.items[blamed->node].source, error);
}

bool physics_step(Physics *physics, Error *error) {
  if (!physics_sync(physics, error)) return false;
  physics->steps_owed--;
  if (!physics->is_awake) return true;
  return heap_run(&physics->heap, step, physics, error) || explain_failure(physics, error);
}

bool physics_show(Physics *physics, Error *error) {
  physics->steps_owed -= ceil(physics->steps_owed - CLOCK_ROUNDING); // those that it slept through
  double share = 1 + physics->steps_owed;
  return physics_draw(physics, share > 1 - CLOCK_ROUNDING ? 1 : (float)share, error);
}

bool physics_end_frame(Physics *physics, Error *error) {
  bool done = physics_sync(physics, error);
  physics->frame_seconds = 0;
  return done;
}
