// The bodies of one scene, as plain data that the whole layer shares. This is the truth between
// steps: Bullet is told of changes only as a step begins, and does not exist until the first.
#pragma once

#include "physics/shape/shape.h"

enum { STEPS_PER_SECOND = 120 };
#define STEP_SECONDS (1.0F / STEPS_PER_SECOND)

// What Bullet has yet to be told of a body.
enum { PENDING_SETTINGS = 1, PENDING_POSE = 2, PENDING_VELOCITY = 4 };

// Any node that has been given a property of bodies has one, though its kind may be none. Poses are
// those of the node, in the world.
typedef struct {
  NodeId id;
  NodeIndex node;
  BodyKind kind; // as the script has it
  BodySettings settings;
  bool listens; // for touches
  bool is_stale;

  // From here on, as of the last physics_sync.
  BodyKind role; // its kind, but that a static one which spins is kinematic
  bool spins, is_awake, is_drawn;
  unsigned pending;
  Rigid shown;       // where its node is
  Rigid before, now; // at the last two steps
  Velocity velocity; // of its centre of mass
  float depth;       // see BodyMotion
  Shape *shape;
  BulletBody *bullet;
  uint64_t build; // a number for that which no other has had
  size_t slot;    // in the list for its role
  int joint_count;

  // The script's last move of it, and the frame in which that last set its velocity.
  uint64_t moved_in, sped_in;
  unsigned moved_parts;
  float moved_distance;
  float seconds_left; // in which a kinematic one is to get there
  mat4s stretch;      // see Placing
} Body;

typedef ARRAY(Body *) BodyList;

// Two bodies that touch, of which one listens.
typedef struct {
  NodeId ids[2];
  Gap gap; // as it began
  float speed;
  int steps_apart;
  bool is_told[2];
} Touch;

typedef struct Joint Joint;

typedef struct Physics {
  Scene *scene;
  Heap heap;
  BulletWorld *world;
  vec3s gravity;
  bool has_new_gravity;

  BodyList by_node; // some are NULL, or of a node that was removed
  BodyList stale;   // has room for all
  size_t body_count, listener_count;
  bool all_are_stale;
  bool moves_nodes; // itself, just now
  uint64_t reshapes, builds;

  BodyList moving, fixed;
  bool fixed_are_pending;
  BoxTree fixed_tree; // see bodies_search
  int full_searches;
  Map shapes, hulls;

  ARRAY(Joint *) joints;
  Map joints_by_id;
  uint64_t last_joint_id;

  ARRAY(Touch) touches;
  Map touch_places; // by touch_key, each plus 1
  size_t touch_cursor;

  bool is_awake;
  uint64_t frame;
  float frame_seconds; // 0 while the clock stands
  double steps_owed;   // from -1 to 0 between frames, as the last step ends ahead of the clock
} Physics;
