#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <BulletCollision/CollisionDispatch/btDefaultCollisionConfiguration.h>
#include <BulletDynamics/ConstraintSolver/btFixedConstraint.h>
#include <BulletDynamics/ConstraintSolver/btHingeConstraint.h>
#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include "physics/bullet/dispatcher.h"
#include "physics/bullet/objects.h"
#include "physics/bullet/solver.h"

// Its friction is the square root of the script's, so that a pair has the product.
struct BulletBody : btRigidBody {
  bool reports_contacts = false, has_contacts = false, is_removed = false;
  btScalar depth = 0;
  BulletBody *next_removed = nullptr;

  explicit BulletBody(btCollisionShape *shape) : btRigidBody(0, nullptr, shape) {}
};

namespace {

const btScalar RESTING_SPEED = 0.04, RESTING_TURN = 0.08, SECONDS_TO_SLEEP = 0.5;
const btScalar SLOWEST_BOUNCE = 0.3;
// Bullet parts a shallow overlap with a speed that stays, which holds a tower steady but would make
// each collision bounce a little. So a contact counts as deep for its first steps.
const btScalar SHALLOW = 0.01;
const int STEPS_AS_DEEP = 24;
// A small scene can afford to be solved more exactly.
const int FEWEST_ITERATIONS = 10, MOST_ITERATIONS = 60, ITERATIONS_TO_SHARE = 4000;

BulletBody *body_of(const btCollisionObject *object) {
  return static_cast<BulletBody *>(const_cast<btCollisionObject *>(object));
}

BulletBody *body_of(const btBroadphaseProxy *proxy) {
  return body_of(static_cast<btCollisionObject *>(proxy->m_clientObject));
}

bool is_upright(const btRigidBody &body) { return body.getAngularFactor().x() == 0; }

bool is_turntable(const btRigidBody &body) {
  const btVector3 &turn = body.getAngularVelocity();
  return !is_upright(body) && btFabs(turn.y()) > 0.01 + 10 * (btFabs(turn.x()) + btFabs(turn.z()));
}

// What cannot tip over might put all its weight on one corner, and be turned by the friction there.
void center_if_upright(const btRigidBody &body, const btRigidBody &other, const btVector3 &normal,
                       btVector3 *point, btVector3 *others_point) {
  if (!is_upright(body) || btFabs(normal.y()) < SIMDSQRT12) return;
  point->setX(body.getCenterOfMassPosition().x());
  point->setZ(body.getCenterOfMassPosition().z());
  // A turntable must carry it with the speed that it has there, and not at that corner.
  if (is_turntable(other)) others_point->setValue(point->x(), others_point->y(), point->z());
}

// Bullet's globals, which stay as they are once any thread may read them.
[[maybe_unused]] const bool HAS_GLOBALS = []() noexcept {
  btAlignedAllocSetCustomAligned([](size_t size, int) { return heap_allocate(size); }, heap_free);
  gDeactivationTime = SECONDS_TO_SLEEP;
  return true;
}();

// Bullet goes through all pairs twice for each body that leaves. They leave together instead.
struct Pairs : btHashedOverlappingPairCache {
  void cleanProxyFromPairs(btBroadphaseProxy *, btDispatcher *) override {}
  void removeOverlappingPairsContainingProxy(btBroadphaseProxy *, btDispatcher *) override {}
};

struct PairsOfRemoved : btOverlapCallback {
  bool processOverlap(btBroadphasePair &pair) override {
    BulletBody *a = body_of(pair.m_pProxy0), *b = body_of(pair.m_pProxy1);
    if (!a->is_removed && !b->is_removed) return false;
    bullet_body_wake(a->is_removed ? b : a);
    return true;
  }
};

struct Search : btBroadphaseAabbCallback {
  void (*visit)(void *, BulletBody *);
  void *context;

  Search(void (*each)(void *, BulletBody *), void *given) : visit(each), context(given) {}

  bool process(const btBroadphaseProxy *proxy) override {
    heap_poll();
    if (!body_of(proxy)->is_removed) visit(context, body_of(proxy));
    return true;
  }
};

// Its own pools would take 7 MB however few bodies there are.
btDefaultCollisionConstructionInfo small_pools() {
  btDefaultCollisionConstructionInfo info;
  info.m_defaultMaxPersistentManifoldPoolSize = info.m_defaultMaxCollisionAlgorithmPoolSize = 64;
  return info;
}

struct Stages {
  btDefaultCollisionConfiguration configuration{small_pools()};
  Dispatcher dispatcher{&configuration};
  Pairs pairs;
  btDbvtBroadphase broadphase{&pairs};
  Solver solver;
};

} // namespace

struct BulletWorld : Stages, btDiscreteDynamicsWorld {
  ContactReport *report = nullptr;
  void *context = nullptr;
  BulletBody ground{nullptr}; // for joints to the world; Bullet's own is shared by all threads
  BulletBody *removed = nullptr;

  BulletWorld() : btDiscreteDynamicsWorld(&dispatcher, &broadphase, &solver, &configuration) {
    setForceUpdateAllAabbs(false);
    getSolverInfo().m_minimumSolverBatchSize = 16; // which stays in the cache, and can end early
    getSolverInfo().m_splitImpulsePenetrationThreshold = -SHALLOW;
  }

  // Kinematic bodies are given their velocities, and fast ones are swept after the step.
  void saveKinematicState(btScalar) override {}
  void createPredictiveContacts(btScalar) override {}

  // The prediction only widens a body's bounds, for those sweeps, so it need not turn.
  void predictUnconstraintMotion(btScalar seconds) override {
    for (int i = 0; i < m_nonStaticRigidBodies.size(); i++) {
      btRigidBody *body = m_nonStaticRigidBodies[i];
      if (body->isStaticOrKinematicObject() || !body->isActive()) continue;
      if (body->getLinearDamping() > 0) body->applyDamping(seconds);
      body->getInterpolationWorldTransform().getOrigin() += body->getLinearVelocity() * seconds;
    }
  }

  void solveConstraints(btContactSolverInfo &info) override {
    int rows = getNumConstraints() + 1;
    btPersistentManifold **manifolds = dispatcher.getInternalManifoldPointer();
    for (int i = 0, count = dispatcher.getNumManifolds(); i < count; i++) {
      if (i + 2 < count) prefetch(manifolds[i + 2]);
      rows += prepare(*manifolds[i]);
    }
    info.m_numIterations =
        btClamped(ITERATIONS_TO_SHARE / rows, FEWEST_ITERATIONS, MOST_ITERATIONS);
    btDiscreteDynamicsWorld::solveConstraints(info);
  }

  // False if there is nothing to solve.
  bool prepare(btPersistentManifold &manifold) const {
    BulletBody *a = body_of(manifold.getBody0()), *b = body_of(manifold.getBody1());
    if (manifold.getNumContacts() == 0 || (!a->isActive() && !b->isActive())) return false;
    if (a->hasContactResponse() && b->hasContactResponse())
      a->has_contacts = b->has_contacts = true;
    btScalar friction = a->getFriction() * b->getFriction();
    btScalar bounce = btMax(a->getRestitution(), b->getRestitution());
    btScalar rolling = friction * btMax(a->getRollingFriction(), b->getRollingFriction());
    bool is_reported = a->reports_contacts || b->reports_contacts;
    ContactPoint reported[MANIFOLD_CACHE_SIZE];
    for (int i = 0; i < manifold.getNumContacts(); i++) {
      btManifoldPoint &point = manifold.getContactPoint(i);
      if (a->isStaticOrKinematicObject()) btSetMax(b->depth, -point.getDistance());
      if (b->isStaticOrKinematicObject()) btSetMax(a->depth, -point.getDistance());
      btScalar speed = bounce > 0 || is_reported ? closing_speed(manifold, point) : 0;
      bool bounces = bounce > 0 && speed > SLOWEST_BOUNCE;
      if (is_reported) reported[i] = {gap_of(point), float(speed), bounces};
      btVector3 *on_a = &point.m_positionWorldOnA, *on_b = &point.m_positionWorldOnB;
      center_if_upright(*a, *b, point.m_normalWorldOnB, on_a, on_b);
      center_if_upright(*b, *a, point.m_normalWorldOnB, on_b, on_a);
      point.m_combinedFriction = friction;
      point.m_combinedRollingFriction = point.m_combinedSpinningFriction = rolling;
      point.m_combinedRestitution = bounces ? bounce : 0;
      // Bullet would take a gap out of the bounce, and add an overlap to it.
      if (bounces) point.m_distance1 = 0;
      point.m_contactPointFlags &= ~BT_CONTACT_FLAG_HAS_CONTACT_ERP;
      if (point.m_distance1 < 0 && point.m_distance1 > -SHALLOW &&
          point.m_lifeTime < STEPS_AS_DEEP) {
        point.m_contactPointFlags |= BT_CONTACT_FLAG_HAS_CONTACT_ERP;
        point.m_contactERP = getSolverInfo().m_erp2 * point.m_distance1 / (-2 * SHALLOW);
        point.m_distance1 = -2 * SHALLOW;
      }
    }
    if (is_reported)
      report(context, a->getUserPointer(), b->getUserPointer(), reported,
             manifold.getNumContacts());
    return true;
  }

  static btScalar closing_speed(const btPersistentManifold &manifold,
                                const btManifoldPoint &point) {
    const BulletBody *a = body_of(manifold.getBody0()), *b = body_of(manifold.getBody1());
    return point.m_normalWorldOnB.dot(
        b->getVelocityInLocalPoint(point.m_positionWorldOnB - b->getCenterOfMassPosition()) -
        a->getVelocityInLocalPoint(point.m_positionWorldOnA - a->getCenterOfMassPosition()));
  }

  void drop_removed() {
    PairsOfRemoved filter;
    if (removed) pairs.processAllOverlappingPairs(&filter, &dispatcher);
    while (removed) {
      BulletBody *body = removed;
      removed = body->next_removed;
      removeRigidBody(body);
      delete body;
    }
  }
};

BulletBody *bullet_body_create(BulletWorld *world, BodyKind kind, BulletShape *shape, Rigid pose,
                               void *owner) {
  auto *body = new BulletBody(shape->whole);
  body->setUserPointer(owner);
  body->setSleepingThresholds(RESTING_SPEED, RESTING_TURN);
  body->setCenterOfMassTransform(to_bullet(pose));
  if (kind == BODY_DYNAMIC) body->setMassProps(1, {1, 1, 1});
  if (kind == BODY_KINEMATIC) body->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
  world->addRigidBody(body);
  return body;
}

void bullet_body_remove(BulletWorld *world, BulletBody *body) {
  body->is_removed = true;
  body->next_removed = world->removed;
  world->removed = body;
}

void bullet_body_configure(BulletBody *body, const BodySettings *settings, vec3s inertia,
                           float rolling, bool reports_contacts) {
  int flags = body->getCollisionFlags() & ~btCollisionObject::CF_NO_CONTACT_RESPONSE;
  body->setCollisionFlags(flags |
                          (settings->sensor ? btCollisionObject::CF_NO_CONTACT_RESPONSE : 0));
  body->setFriction(btSqrt(settings->friction));
  body->setRestitution(settings->bounce);
  body->reports_contacts = reports_contacts;
  if (body->isStaticOrKinematicObject()) return;
  body->setMassProps(settings->mass, to_bullet(inertia) * settings->mass);
  body->updateInertiaTensor();
  body->setRollingFriction(rolling);
  btScalar loss = 1 - btExp(-settings->damping);
  body->setDamping(loss, loss);
  body->setAngularFactor(settings->upright ? btVector3(0, 1, 0) : btVector3(1, 1, 1));
  body->setFlags(glms_vec3_eq_all(inertia) ? 0 : BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_BODY);
}

void bullet_body_place(BulletWorld *world, BulletBody *body, Rigid pose) {
  body->setCenterOfMassTransform(to_bullet(pose));
  world->updateSingleAabb(body);
}

void bullet_body_set_velocity(BulletBody *body, Velocity velocity) {
  body->setLinearVelocity(to_bullet(velocity.linear));
  body->setAngularVelocity(to_bullet(velocity.angular));
}

void bullet_body_wake(BulletBody *body) {
  if (!body->isStaticObject()) body->activate(true);
}

void bullet_body_put_to_sleep(BulletBody *body) {
  body->forceActivationState(ISLAND_SLEEPING);
  bullet_body_set_velocity(body, {});
}

void bullet_body_wake_neighbors(BulletWorld *world, BulletBody *body) {
  Search search([](void *, BulletBody *each) { bullet_body_wake(each); }, nullptr);
  const btBroadphaseProxy *proxy = body->getBroadphaseHandle();
  btVector3 reach(gContactBreakingThreshold, gContactBreakingThreshold, gContactBreakingThreshold);
  world->broadphase.aabbTest(proxy->m_aabbMin - reach, proxy->m_aabbMax + reach, search);
}

bool bullet_body_is_awake(const BulletBody *body) { return body->isActive(); }

BodyMotion bullet_body_take_motion(BulletBody *body) {
  const btTransform &pose = body->getWorldTransform();
  BodyMotion motion = {
      {from_bullet(pose.getOrigin()), from_bullet(pose.getBasis())},
      {from_bullet(body->getLinearVelocity()), from_bullet(body->getAngularVelocity())},
      float(body->depth),
      body->has_contacts};
  body->depth = 0;
  body->has_contacts = false;
  return motion;
}

bool bullet_bodies_collide(const BulletBody *a, const BulletBody *b) {
  return a->checkCollideWith(b);
}

BulletJoint *bullet_joint_create(BulletWorld *world, JointKind kind, BulletBody *a, Rigid in_a,
                                 BulletBody *b, Rigid in_b) {
  BulletBody &other = b ? *b : world->ground;
  btTransform frame = to_bullet(in_a), other_frame = to_bullet(in_b);
  btTypedConstraint *joint;
  if (kind == JOINT_HINGE) {
    joint = new btHingeConstraint(*a, other, frame, other_frame);
  } else if (kind == JOINT_FIXED) {
    joint = new btFixedConstraint(*a, other, frame, other_frame);
  } else { // Bullet's own ball joint works in the world's axes, where a long arm solves slowly
    auto *ball = new btGeneric6DofSpring2Constraint(*a, other, frame, other_frame);
    for (int axis = 0; axis < 3; axis++) {
      ball->setLimit(axis, 0, 0);
      ball->setLimit(3 + axis, 1, -1);
    }
    joint = ball;
  }
  world->addConstraint(joint, b != nullptr);
  return reinterpret_cast<BulletJoint *>(joint);
}

void bullet_joint_destroy(BulletWorld *world, BulletJoint *handle) {
  auto *joint = reinterpret_cast<btTypedConstraint *>(handle);
  joint->getRigidBodyA().activate();
  joint->getRigidBodyB().activate();
  world->removeConstraint(joint);
  delete joint;
}

void bullet_hinge_configure(BulletJoint *hinge, float speed, float most_impulse, float least,
                            float most) {
  auto *joint = static_cast<btHingeConstraint *>(reinterpret_cast<btTypedConstraint *>(hinge));
  joint->enableAngularMotor(most_impulse > 0, speed, most_impulse);
  joint->setLimit(least, most);
}

BulletWorld *bullet_world_create(ContactReport *report, void *context) {
  auto *world = new BulletWorld();
  world->report = report;
  world->context = context;
  return world;
}

void bullet_world_set_gravity(BulletWorld *world, vec3s gravity) {
  world->setGravity(to_bullet(gravity));
}

void bullet_world_step(BulletWorld *world, double seconds) {
  world->drop_removed();
  world->stepSimulation(seconds, 0);
}

void bullet_world_search(BulletWorld *world, Box box, void (*visit)(void *context, void *owner),
                         void *context) {
  struct Visitor {
    void (*visit)(void *, void *);
    void *context;
  } visitor = {visit, context};
  Search search(
      [](void *given, BulletBody *body) {
        auto *to = static_cast<Visitor *>(given);
        to->visit(to->context, body->getUserPointer());
      },
      &visitor);
  world->broadphase.aabbTest(to_bullet(box.min), to_bullet(box.max), search);
}
