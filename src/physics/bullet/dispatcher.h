// Bullet's search for the contacts of each pair of bodies, and what is done with those it finds.
#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>
#include <BulletCollision/CollisionDispatch/btConvexConvexAlgorithm.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>

struct Dispatcher : btCollisionDispatcher {
  explicit Dispatcher(btCollisionConfiguration *configuration);

  void dispatchAllCollisionPairs(btOverlappingPairCache *cache, const btDispatcherInfo &info,
                                 btDispatcher *) override;

private:
  btGjkEpaPenetrationDepthSolver depths;
  btConvexConvexAlgorithm::CreateFunc faces{&depths};

  void collide(btBroadphasePair &pair, const btDispatcherInfo &info);
};
