#include "physics/bullet/solver.h"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <string.h>

#include "physics/bullet/objects.h"

namespace {

// A solver's body has two motions: one that it keeps, and one that only parts it from another.
struct Kept {
  static btVector3 &linear(btSolverBody &body) { return body.m_deltaLinearVelocity; }
  static btVector3 &angular(btSolverBody &body) { return body.m_deltaAngularVelocity; }
  static btScalar wanted(const btSolverConstraint &row) { return row.m_rhs; }
  static btScalar &impulse(btSolverConstraint &row) { return row.m_appliedImpulse; }
};

struct Parting {
  static btVector3 &linear(btSolverBody &body) { return body.m_pushVelocity; }
  static btVector3 &angular(btSolverBody &body) { return body.m_turnVelocity; }
  static btScalar wanted(const btSolverConstraint &row) { return row.m_rhsPenetration; }
  static btScalar &impulse(btSolverConstraint &row) { return row.m_appliedPushImpulse; }
};

// Two lanes at once, which compilers do not find by themselves.
using Lanes = btScalar __attribute__((vector_size(2 * sizeof(btScalar))));

inline Lanes xy(const btVector3 &vector) {
  Lanes lanes;
  memcpy(&lanes, &vector[0], sizeof lanes);
  return lanes;
}

inline void add(btVector3 &to, const btVector3 &way, btScalar amount) {
  Lanes sum = xy(to) + xy(way) * amount;
  memcpy(&to[0], &sum, sizeof sum);
  to[2] += way[2] * amount;
}

// Gives the change in the row's speed.
template <typename Motion>
[[gnu::always_inline]] inline btScalar solve(btSolverBody *bodies, btSolverConstraint &row,
                                             btScalar least, btScalar most) {
  btSolverBody &a = bodies[row.m_solverBodyIdA], &b = bodies[row.m_solverBodyIdB];
  btVector3 &move_a = Motion::linear(a), &turn_a = Motion::angular(a);
  btVector3 &move_b = Motion::linear(b), &turn_b = Motion::angular(b);
  Lanes flat = (xy(row.m_contactNormal1) * xy(move_a) + xy(row.m_relpos1CrossNormal) * xy(turn_a)) +
               (xy(row.m_contactNormal2) * xy(move_b) + xy(row.m_relpos2CrossNormal) * xy(turn_b));
  btScalar deep = (row.m_contactNormal1[2] * move_a[2] + row.m_relpos1CrossNormal[2] * turn_a[2]) +
                  (row.m_contactNormal2[2] * move_b[2] + row.m_relpos2CrossNormal[2] * turn_b[2]);
  btScalar old = Motion::impulse(row);
  btScalar impulse = (old + Motion::wanted(row) - old * row.m_cfm) -
                     (flat[0] + flat[1] + deep) * row.m_jacDiagABInv;
  impulse = impulse > least ? impulse : least;
  impulse = impulse < most ? impulse : most;
  btScalar change = impulse - old;
  if (change == 0) return 0;
  Motion::impulse(row) = impulse;
  if (a.m_originalBody) {
    add(move_a, row.m_contactNormal1, change * a.m_invMass[0]);
    add(turn_a, row.m_angularComponentA, change);
  }
  if (b.m_originalBody) {
    add(move_b, row.m_contactNormal2, change * b.m_invMass[0]);
    add(turn_b, row.m_angularComponentB, change);
  }
  return btFabs(change) / row.m_jacDiagABInv;
}

} // namespace

void Solver::convertBodies(btCollisionObject **bodies, int count, const btContactSolverInfo &info) {
  for (int i = 0; i < btMin(count, 64); i++) prefetch(static_cast<btRigidBody *>(bodies[i]));
  btSequentialImpulseConstraintSolver::convertBodies(bodies, count, info);
}

void Solver::convertContacts(btPersistentManifold **manifolds, int count,
                             const btContactSolverInfo &info) {
  for (int i = -1; i < count; i++) {
    if (i + 1 < count) prefetch(manifolds[i + 1]);
    if (i >= 0) convertContact(manifolds[i], info);
  }
}

btScalar Solver::part_overlaps() {
  btScalar most = 0;
  for (int i = 0; i < m_tmpSolverContactConstraintPool.size(); i++) {
    btSolverConstraint &row = m_tmpSolverContactConstraintPool[i];
    if (row.m_rhsPenetration != 0)
      btSetMax(most, solve<Parting>(&m_tmpSolverBodyPool[0], row, 0, INFINITY));
  }
  return most;
}

btScalar Solver::solve_velocities() {
  btSolverBody *bodies = &m_tmpSolverBodyPool[0];
  btConstraintArray &joints = m_tmpSolverNonContactConstraintPool;
  btConstraintArray &contacts = m_tmpSolverContactConstraintPool;
  btScalar most = 0;
  for (int i = 0; i < joints.size(); i++)
    btSetMax(most, solve<Kept>(bodies, joints[i], joints[i].m_lowerLimit, joints[i].m_upperLimit));
  for (int i = 0; i < contacts.size(); i++)
    btSetMax(most, solve<Kept>(bodies, contacts[i], 0, INFINITY));
  btConstraintArray *frictions[] = {&m_tmpSolverContactFrictionConstraintPool,
                                    &m_tmpSolverContactRollingFrictionConstraintPool};
  for (btConstraintArray *rows : frictions)
    for (int i = 0; i < rows->size(); i++) {
      btSolverConstraint &row = (*rows)[i];
      btScalar grip = row.m_friction * contacts[row.m_frictionIndex].m_appliedImpulse;
      if (grip > 0) btSetMax(most, solve<Kept>(bodies, row, -grip, grip));
    }
  return most;
}

btScalar Solver::solveGroupCacheFriendlyIterations(btCollisionObject **, int,
                                                   btPersistentManifold **, int manifold_count,
                                                   btTypedConstraint **, int joint_count,
                                                   const btContactSolverInfo &info,
                                                   btIDebugDraw *) {
  const btScalar solved = 1e-4; // no iteration follows one that changes no speed by more
  if (m_tmpSolverBodyPool.size() == 0) return 0;
  btScalar (Solver::*const stages[])() = {&Solver::part_overlaps, &Solver::solve_velocities};
  for (auto iterate : stages)
    for (int i = 0; i < info.m_numIterations; i++) {
      for (int k = 0; k < manifold_count + joint_count; k += 16) heap_poll();
      if ((this->*iterate)() <= solved) break;
    }
  return 0;
}
