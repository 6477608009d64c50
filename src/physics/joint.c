#include "physics/joint.h"

static const JointSettings DEFAULTS = {.strength = 1000, .stiffness = 50, .damping = 0.5F};
static const float STIRRING = 0.05F; // a spring's end that moves faster wakes the other

static Body *end_of(const Physics *physics, const Joint *joint, int end) {
  return joint->ends[end] ? body_from_id(physics, joint->ends[end]) : NULL;
}

static bool is_whole(const Physics *physics, const Joint *joint) {
  return !joint->is_removed && end_of(physics, joint, 0) &&
         (!joint->ends[1] || end_of(physics, joint, 1));
}

Joint *joint_create(Physics *physics, JointKind kind, Body *a, Body *b, const vec3s *at,
                    vec3s axis) {
  Budget *budget = physics->scene->budget;
  Joint *joint = memory_zeroed(budget, sizeof *joint);
  uint64_t id = ++physics->last_joint_id;
  if (!joint || !array_reserve(budget, &physics->joints, physics->joints.count + 1) ||
      !map_put(budget, &physics->joints_by_id, id, joint)) {
    memory_free(joint);
    return NULL;
  }
  physics->joints.items[physics->joints.count++] = joint;
  *joint = (Joint){id, kind, {a->id, b ? b->id : 0}, .settings = DEFAULTS};

  vec3s own = body_mass_frame(a, a->shown).position;
  vec3s other = b ? body_mass_frame(b, b->shown).position : own;
  vec3s points[2] = {own, at ? *at : other};
  if (kind != JOINT_SPRING) points[0] = points[1] = at ? *at : glms_vec3_center(own, other);
  joint->settings.length = glms_vec3_distance(points[0], points[1]);
  if (kind != JOINT_HINGE) axis = glms_vec3_sub(own, points[0]); // which is quickest to solve
  mat4s view = matrix_look_at(glms_vec3_zero(), glms_vec3_negate(axis), VEC3(0, 1, 0));
  versors turn = glms_quat_conjugate(glms_mat4_quat(view));
  for (int end = 0; end < 2; end++) {
    Body *body = end ? b : a;
    joint->frames[end] = (Rigid){points[end], turn};
    if (!body) continue;
    joint->frames[end] = rigid_multiply(rigid_inverse(body->shown), joint->frames[end]);
    body->joint_count++;
  }
  joint_changed(physics, joint);
  return joint;
}

Joint *joint_from_id(const Physics *physics, uint64_t id) {
  Joint *joint = map_get(&physics->joints_by_id, id);
  return joint && is_whole(physics, joint) ? joint : NULL;
}

void joint_changed(Physics *physics, Joint *joint) {
  joint->is_pending = true;
  for (int end = 0; end < 2; end++) {
    Body *body = end_of(physics, joint, end);
    if (body) body_mark_pending(physics, body, PENDING_VELOCITY);
  }
}

void joint_remove(Physics *physics, Joint *joint) {
  joint->is_removed = true;
  joint_changed(physics, joint);
}

float joint_angle(const Physics *physics, const Joint *joint) {
  const Body *a = end_of(physics, joint, 0), *b = end_of(physics, joint, 1);
  Rigid other = b ? rigid_multiply(b->shown, joint->frames[1]) : joint->frames[1];
  versors turn =
      rigid_multiply(rigid_inverse(other), rigid_multiply(a->shown, joint->frames[0])).rotation;
  return remainderf(glm_deg(2 * atan2f(turn.z, turn.w)), 360) + 0;
}

// A spring's end.
typedef struct {
  Body *body; // NULL unless it is dynamic
  vec3s point, arm, velocity;
  bool is_awake;
} End;

static End spring_end(const Physics *physics, const Joint *joint, int index) {
  Body *body = end_of(physics, joint, index);
  End end = {.point = joint->frames[index].position};
  if (!body) return end;
  end.point = rigid_multiply(body->now, joint->frames[index]).position;
  end.arm = glms_vec3_sub(end.point, body_mass_frame(body, body->now).position);
  end.velocity =
      glms_vec3_add(body->velocity.linear, glms_vec3_cross(body->velocity.angular, end.arm));
  end.is_awake = body->is_awake || body->pending;
  if (body->role == BODY_DYNAMIC) end.body = body;
  return end;
}

// The speed that it gains from an impulse of 1 from each of its body's joints.
static float give_of(const End *end, vec3s way) {
  if (!end->body) return 0;
  Velocity gain = body_response(end->body, way, end->arm);
  vec3s velocity = glms_vec3_add(gain.linear, glms_vec3_cross(gain.angular, end->arm));
  return glms_vec3_dot(velocity, way) * (float)end->body->joint_count;
}

static void pull_spring(Physics *physics, const Joint *joint) {
  End ends[2] = {spring_end(physics, joint, 0), spring_end(physics, joint, 1)};
  if (!ends[0].is_awake && !ends[1].is_awake) return;
  vec3s apart = glms_vec3_sub(ends[1].point, ends[0].point), way = vector_unit(apart);
  float give = give_of(&ends[0], way) + give_of(&ends[1], way);
  if (!(give > 0)) return;
  // Any more than a step can follow would shake it apart.
  float stiffness = fminf(joint->settings.stiffness * STEP_SECONDS, STEPS_PER_SECOND / give);
  float damping = fminf(joint->settings.damping * STEP_SECONDS, 0.5F / give);
  float impulse = stiffness * (vector_length(apart) - joint->settings.length) +
                  damping * glms_vec3_dot(glms_vec3_sub(ends[1].velocity, ends[0].velocity), way);
  for (int i = 0; i < 2; i++) {
    Body *body = ends[i].body;
    const Body *other = end_of(physics, joint, !i);
    bool is_stirred =
        vector_length(ends[!i].velocity) > STIRRING || (other && other->pending & PENDING_POSE);
    if (!body || (!ends[i].is_awake && !is_stirred)) continue;
    unsigned pending = body->pending;
    body_push(physics, body, glms_vec3_scale(way, i ? -impulse : impulse), ends[i].arm);
    if (pending || !body->bullet || is_stirred) continue;
    body->pending = 0; // which would keep it awake for ever
    bullet_body_set_velocity(body->bullet, body->velocity);
  }
}

void joints_pull_springs(Physics *physics) {
  for (size_t i = 0; i < physics->joints.count; i++) {
    Joint *joint = physics->joints.items[i];
    if (!is_whole(physics, joint))
      joint_remove(physics, joint);
    else if (joint->kind == JOINT_SPRING)
      pull_spring(physics, joint);
  }
}

static void destroy(Physics *physics, Joint *joint) {
  if (joint->bullet) bullet_joint_destroy(physics->world, joint->bullet);
  for (int end = 0; end < 2; end++) {
    Body *body = body_of(physics, node_from_id(physics->scene, joint->ends[end]));
    if (body) body->joint_count--;
  }
  map_remove(&physics->joints_by_id, joint->id);
  memory_free(joint);
}

static Rigid in_mass_frame(const Body *body, Rigid frame) {
  return body ? rigid_multiply(rigid_inverse(body->shape->mass_frame), frame) : frame;
}

static void rebuild(Physics *physics, Joint *joint, const Body *a, const Body *b) {
  if (joint->bullet) bullet_joint_destroy(physics->world, joint->bullet);
  joint->bullet = NULL;
  joint->builds[0] = a->build;
  joint->builds[1] = b ? b->build : 0;
  joint->is_pending = true;
  if (a->role != BODY_DYNAMIC && (!b || b->role != BODY_DYNAMIC)) return;
  joint->bullet = bullet_joint_create(physics->world, joint->kind, a->bullet,
                                      in_mass_frame(a, joint->frames[0]), b ? b->bullet : NULL,
                                      in_mass_frame(b, joint->frames[1]));
}

static bool is_driven(const Body *body) {
  return body && body->role != BODY_DYNAMIC && body->is_awake;
}

static void tell_bullet(Physics *physics, Joint *joint) {
  const JointSettings *settings = &joint->settings;
  const Body *a = end_of(physics, joint, 0), *b = end_of(physics, joint, 1);
  if (joint->builds[0] != a->build || joint->builds[1] != (b ? b->build : 0))
    rebuild(physics, joint, a, b);
  if (!joint->bullet) return;
  if (joint->is_pending && joint->kind == JOINT_HINGE)
    bullet_hinge_configure(joint->bullet, glm_rad(settings->motor),
                           settings->has_motor ? settings->strength * STEP_SECONDS : 0,
                           settings->has_limits ? glm_rad(settings->least) : 1,
                           settings->has_limits ? glm_rad(settings->most) : -1);
  joint->is_pending = false;
  // A motor against a limit may rest. One that is merely slow may not.
  float angle = settings->has_limits ? joint_angle(physics, joint) : 0;
  bool has_arrived = settings->has_limits && (settings->motor > 0 ? angle > settings->most - 1
                                                                  : angle < settings->least + 1);
  bool runs = settings->has_motor && settings->motor != 0 && !has_arrived;
  if ((runs || is_driven(b)) && a->role == BODY_DYNAMIC) bullet_body_wake(a->bullet);
  if ((runs || is_driven(a)) && b && b->role == BODY_DYNAMIC) bullet_body_wake(b->bullet);
}

void joints_tell_bullet(Physics *physics) {
  for (size_t i = 0; i < physics->joints.count; i++) {
    Joint *joint = physics->joints.items[i];
    if (!joint->is_removed && joint->kind != JOINT_SPRING) tell_bullet(physics, joint);
  }
  size_t kept = 0; // and nothing can fail from here on
  for (size_t i = 0; i < physics->joints.count; i++) {
    Joint *joint = physics->joints.items[i];
    if (joint->is_removed)
      destroy(physics, joint);
    else
      physics->joints.items[kept++] = joint;
  }
  physics->joints.count = kept;
}
