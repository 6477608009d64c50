// All that is used of Bullet. But where noted, call these only from work that heap_run was given.
// Nothing needs destroying with its heap.
#pragma once

#include <cglm/struct.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "math/convex.h"
#include "math/rigid.h"
#include "physics/bullet/heap.h"

typedef struct BulletWorld BulletWorld;
typedef struct BulletShape BulletShape;
typedef struct BulletBody BulletBody;
typedef struct BulletJoint BulletJoint;

// Shapes

typedef struct {
  float distance; // negative where they overlap, by the least move that would part them
  vec3s normal;   // from the second toward the first
  vec3s point;    // on the second
} Gap;

// At any time.
Gap bullet_gap(const Convex *first, vec3s first_offset, const Convex *second);

// It has no parts yet. Add them all before a body has it.
BulletShape *bullet_shape_create(int part_count);
// `frame` only turns and moves. The margin, in which contacts are quick to find, is within the box.
void bullet_shape_add_box(BulletShape *shape, const mat4s *frame, vec3s half_size, float margin);
void bullet_shape_add_ball(BulletShape *shape, vec3s center, float radius);
// Here the margin is around the core, whose points must outlive the shape.
void bullet_shape_add_convex(BulletShape *shape, Convex core, float margin);

typedef bool TriangleVisit(void *context, const vec3s corners[3], int index);
typedef void TriangleSearch(const void *mesh, Box region, TriangleVisit *visit, void *context);
void bullet_shape_add_triangles(BulletShape *shape, Box bounds, TriangleSearch *search,
                                const void *mesh);
// At any time, once its bodies are removed.
void bullet_shape_destroy(BulletShape *shape);

// At any time. The turn to the axes in which `tensor` is diagonal, and that diagonal.
versors bullet_principal_axes(mat3s tensor, vec3s *diagonal);

// Bodies. Their poses are those of their centres of mass.

typedef enum { BODY_NONE, BODY_DYNAMIC, BODY_STATIC, BODY_KINEMATIC } BodyKind;

typedef struct {
  float mass, friction, bounce, damping;
  bool upright, sensor;
} BodySettings;

BulletBody *bullet_body_create(BulletWorld *world, BodyKind kind, BulletShape *shape, Rigid pose,
                               void *owner);
// At any time, once its joints are destroyed or sure to be before the next step.
void bullet_body_remove(BulletWorld *world, BulletBody *body);

// `inertia` is for a mass of 1. `rolling` is the lever arm, at a friction of 1, that resists it.
void bullet_body_configure(BulletBody *body, const BodySettings *settings, vec3s inertia,
                           float rolling, bool reports_contacts);
void bullet_body_place(BulletWorld *world, BulletBody *body, Rigid pose);
void bullet_body_set_velocity(BulletBody *body, Velocity velocity);
void bullet_body_wake(BulletBody *body);
void bullet_body_put_to_sleep(BulletBody *body);
void bullet_body_wake_neighbors(BulletWorld *world, BulletBody *body);

typedef struct {
  Rigid pose;
  Velocity velocity;
  float depth; // the most by which it was in a body that is not dynamic
  bool has_contacts;
} BodyMotion;

bool bullet_body_is_awake(const BulletBody *body);
// Once after each step.
BodyMotion bullet_body_take_motion(BulletBody *body);
// False for two that a joint holds together.
bool bullet_bodies_collide(const BulletBody *a, const BulletBody *b);

// Joints

typedef enum { JOINT_HINGE, JOINT_BALL, JOINT_SPRING, JOINT_FIXED } JointKind;

// Any kind but a spring. Each frame is in its body's space, with a hinge's axis as z. `b` is NULL
// for the world.
BulletJoint *bullet_joint_create(BulletWorld *world, JointKind kind, BulletBody *a, Rigid in_a,
                                 BulletBody *b, Rigid in_b);
void bullet_joint_destroy(BulletWorld *world, BulletJoint *joint);
// In radians, by which `a` turns about the axis. No limits if `least` is the greater.
void bullet_hinge_configure(BulletJoint *hinge, float speed, float most_impulse, float least,
                            float most);

// The world

typedef struct {
  Gap gap;
  float speed; // at which the two close there
  bool bounces;
} ContactPoint;

// Of the owners of two bodies that are about to be solved for, one of which reports contacts.
typedef void ContactReport(void *context, void *a, void *b, const ContactPoint *points, int count);

BulletWorld *bullet_world_create(ContactReport *report, void *context);
// Bodies that are asleep keep the old one.
void bullet_world_set_gravity(BulletWorld *world, vec3s gravity);
void bullet_world_step(BulletWorld *world, double seconds);
// Visits the owners of the bodies whose bounds may meet the box.
void bullet_world_search(BulletWorld *world, Box box, void (*visit)(void *context, void *owner),
                         void *context);

#ifdef __cplusplus
}
#endif
