// Joints between two bodies, or one and the world.
#pragma once

#include "physics/body.h"

// Free to change; then call joint_changed.
typedef struct {
  // Of a hinge, in degrees, by which `a` turns about the axis.
  bool has_motor, has_limits;
  float motor, strength, least, most;
  float stiffness, damping, length; // of a spring
} JointSettings;

struct Joint {
  uint64_t id;
  JointKind kind;
  NodeId ends[2];  // the second is 0 for the world
  Rigid frames[2]; // in the ends' own axes, with the axis as z
  JointSettings settings;
  bool is_removed, is_pending;
  BulletJoint *bullet;
  uint64_t builds[2]; // of the bodies that that holds
};

// The bodies are in sync, and `b` may be NULL. `at` and `axis` are in the world, and `at` may be
// NULL. NULL if memory runs out.
Joint *joint_create(Physics *physics, JointKind kind, Body *a, Body *b, const vec3s *at,
                    vec3s axis);
// NULL once it or one of its bodies is removed.
Joint *joint_from_id(const Physics *physics, uint64_t id);
void joint_changed(Physics *physics, Joint *joint);
void joint_remove(Physics *physics, Joint *joint);

// In degrees, from -180 to 180. The bodies are in sync.
float joint_angle(const Physics *physics, const Joint *joint);

// For a step, within heap_run: before Bullet is told of the bodies, and after.
void joints_pull_springs(Physics *physics);
void joints_tell_bullet(Physics *physics);
