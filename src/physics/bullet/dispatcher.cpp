#include "physics/bullet/dispatcher.h"

#include <BulletCollision/BroadphaseCollision/btOverlappingPairCache.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <LinearMath/btAabbUtil2.h>

#include "physics/bullet/mesh_contact.h"
#include "physics/bullet/objects.h"

namespace {

const float ON_EDGE = 1e-4F, SAME_PLANE = 0.9999F; // a sine and a cosine, between normals

btCollisionObject *object_of(const btBroadphaseProxy *proxy) {
  return static_cast<btCollisionObject *>(proxy->m_clientObject);
}

btCollisionObjectWrapper wrap(const btCollisionObject *object) {
  return {nullptr, object->getCollisionShape(), object, object->getWorldTransform(), -1, -1};
}

bool is_triangle(const btCollisionObjectWrapper *object) {
  return object->getCollisionShape()->getShapeType() == TRIANGLE_SHAPE_PROXYTYPE;
}

// Of a convex thing.
btVector3 farthest(const btCollisionObjectWrapper *thing, const btVector3 &way) {
  const btTransform &pose = thing->getWorldTransform();
  const auto *shape = static_cast<const btConvexShape *>(thing->getCollisionShape());
  return pose(shape->localGetSupportingVertex(way * pose.getBasis()));
}

struct Contacts : btManifoldResult {
  using btManifoldResult::btManifoldResult;
  const btPersistentManifold *refreshed = nullptr; // Bullet does that only after all triangles

  void addContactPoint(const btVector3 &normal, const btVector3 &point,
                       btScalar distance) override {
    if (is_triangle(m_body0Wrap))
      add_on_mesh(m_body1Wrap, m_body0Wrap, normal, point, distance);
    else if (is_triangle(m_body1Wrap))
      add_on_mesh(m_body0Wrap, m_body1Wrap, normal, point, distance);
    else
      btManifoldResult::addContactPoint(normal, point, distance);
  }

  // The normal is always toward the thing. mesh_contact.h is given places as seen from `point`.
  void add_on_mesh(const btCollisionObjectWrapper *thing, const btCollisionObjectWrapper *face,
                   const btVector3 &normal, const btVector3 &point, btScalar distance) {
    const auto *triangle = static_cast<const btTriangleShape *>(face->getCollisionShape());
    btVector3 corners[3];
    FaceAndThing seen;
    for (int i = 0; i < 3; i++) {
      corners[i] = face->getWorldTransform()(triangle->m_vertices1[i]);
      seen.corners[i] = from_bullet(corners[i] - point);
    }
    btVector3 out = (corners[1] - corners[0]).cross(corners[2] - corners[0]).safeNormalize();
    seen.normal = from_bullet(out);
    seen.lowest = from_bullet(farthest(thing, -out) - point);
    seen.highest = from_bullet(farthest(thing, out) - point);
    Gap gap = mesh_contact(seen, float(distance), from_bullet(normal));
    btVector3 place = point + to_bullet(gap.point);
    gap.point = from_bullet(place);
    if (refreshed != m_manifoldPtr) refreshContactPoints();
    refreshed = m_manifoldPtr;
    bool is_ball = thing->getCollisionShape()->getShapeType() == SPHERE_SHAPE_PROXYTYPE;
    if (is_ball && !replace_in_plane(gap, normal.cross(out).length() > ON_EDGE)) return;
    if (make_room(gap))
      btManifoldResult::addContactPoint(to_bullet(gap.normal), place, gap.distance);
  }

  // A ball meets a plane in one point. Another, on a seam beside that, would set it spinning.
  bool replace_in_plane(Gap fresh, bool is_on_edge) {
    for (int i = m_manifoldPtr->getNumContacts() - 1; i >= 0; i--) {
      Gap kept = gap_of(m_manifoldPtr->getContactPoint(i));
      if (glms_vec3_dot(kept.normal, fresh.normal) < SAME_PLANE) continue;
      if (is_on_edge && kept.distance <= fresh.distance) return false;
      if (glms_vec3_distance(kept.point, fresh.point) >
          m_manifoldPtr->getContactBreakingThreshold())
        m_manifoldPtr->removeContactPoint(i); // Bullet replaces a nearer one itself
    }
    return true;
  }

  bool make_room(Gap fresh) {
    static_assert(KEPT_CONTACTS == MANIFOLD_CACHE_SIZE, "");
    if (m_manifoldPtr->getNumContacts() < KEPT_CONTACTS) return true;
    Gap kept[KEPT_CONTACTS];
    for (int i = 0; i < KEPT_CONTACTS; i++) kept[i] = gap_of(m_manifoldPtr->getContactPoint(i));
    int worse = contact_to_replace(kept, fresh);
    if (worse >= 0) m_manifoldPtr->removeContactPoint(worse);
    return worse >= 0;
  }
};

bool is_awake(const btBroadphasePair &pair) {
  return object_of(pair.m_pProxy0)->isActive() || object_of(pair.m_pProxy1)->isActive();
}

} // namespace

// Bullet finds one contact in a step, so a face that lands flat would be thrown aside. It can look
// for more, which a ball does not need, and two boxes have a way of their own.
Dispatcher::Dispatcher(btCollisionConfiguration *configuration)
    : btCollisionDispatcher(configuration) {
  faces.m_numPerturbationIterations = 3;
  faces.m_minimumPointsPerturbationThreshold = 2;
  const int box = BOX_SHAPE_PROXYTYPE, any = CUSTOM_CONVEX_SHAPE_TYPE,
            triangle = TRIANGLE_SHAPE_PROXYTYPE;
  const int pairs[][2] = {{any, any}, {any, box}, {box, any}, {any, triangle}, {box, triangle}};
  for (const int *pair : pairs) registerCollisionCreateFunc(pair[0], pair[1], &faces);
}

void Dispatcher::dispatchAllCollisionPairs(btOverlappingPairCache *cache,
                                           const btDispatcherInfo &info, btDispatcher *) {
  btBroadphasePairArray &pairs = cache->getOverlappingPairArray();
  for (int i = 0; i < pairs.size(); i++) {
    if (i + 4 < pairs.size()) {
      prefetch(pairs[i + 4].m_pProxy0);
      prefetch(pairs[i + 4].m_pProxy1);
      prefetch(pairs[i + 4].m_algorithm);
    }
    if (i + 2 < pairs.size() && pairs[i + 2].m_algorithm && is_awake(pairs[i + 2]))
      prefetch(static_cast<btPersistentManifold *>(pairs[i + 2].m_internalInfo1));
    collide(pairs[i], info);
  }
}

void Dispatcher::collide(btBroadphasePair &pair, const btDispatcherInfo &info) {
  heap_poll();
  // The search for pairs goes by roomy bounds, and is slow to let a pair go.
  if (TestAabbAgainstAabb2(pair.m_pProxy0->m_aabbMin, pair.m_pProxy0->m_aabbMax,
                           pair.m_pProxy1->m_aabbMin, pair.m_pProxy1->m_aabbMax)) {
    if (!needsCollision(object_of(pair.m_pProxy0), object_of(pair.m_pProxy1))) return;
    const btCollisionObjectWrapper &a = wrap(object_of(pair.m_pProxy0)),
                                   &b = wrap(object_of(pair.m_pProxy1));
    int count = m_manifoldsPtr.size();
    if (!pair.m_algorithm)
      pair.m_algorithm = findAlgorithm(&a, &b, nullptr, BT_CONTACT_POINT_ALGORITHMS);
    Contacts contacts(&a, &b);
    pair.m_algorithm->processCollision(&a, &b, info, &contacts);
    if (m_manifoldsPtr.size() > count) pair.m_internalInfo1 = m_manifoldsPtr[count];
  } else if (pair.m_algorithm) {
    pair.m_algorithm->~btCollisionAlgorithm();
    freeCollisionAlgorithm(pair.m_algorithm);
    pair.m_algorithm = nullptr;
  }
}
