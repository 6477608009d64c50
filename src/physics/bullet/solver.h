// Bullet's solver, with iterations of our own. Its own take twice as long, count into a global that
// all threads share, and let a heavy thing roll on for longer than a light one.
#pragma once

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

struct Solver : btSequentialImpulseConstraintSolver {
  btScalar solveGroupCacheFriendlyIterations(btCollisionObject **, int, btPersistentManifold **,
                                             int, btTypedConstraint **, int,
                                             const btContactSolverInfo &info,
                                             btIDebugDraw *) override;

private:
  void convertBodies(btCollisionObject **bodies, int count,
                     const btContactSolverInfo &info) override;
  void convertContacts(btPersistentManifold **manifolds, int count,
                       const btContactSolverInfo &info) override;

  // Each gives the most by which it changed any speed.
  btScalar part_overlaps();
  btScalar solve_velocities();
};
