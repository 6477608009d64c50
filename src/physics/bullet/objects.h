// What the C++ files of this folder share.
#pragma once

#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/NarrowPhaseCollision/btManifoldPoint.h>

#include "physics/bullet/bullet.h"

struct BulletShape {
  BT_DECLARE_ALIGNED_ALLOCATOR()
  btCompoundShape compound;
  btCollisionShape *whole = &compound; // or its only part, which is quicker

  explicit BulletShape(int part_count) : compound(part_count > 8, part_count) {}
};

// Much of a step's time would go in waiting for memory. Any address will do.
template <typename Object> inline void prefetch(const Object *object) {
  enum { CACHE_LINE = 64 };
  for (size_t at = 0; object && at < sizeof *object; at += CACHE_LINE)
    __builtin_prefetch(reinterpret_cast<const char *>(object) + at);
}

inline btVector3 to_bullet(vec3s vector) { return {vector.x, vector.y, vector.z}; }

inline btMatrix3x3 to_bullet(const mat3s &matrix) {
  const vec3s *axes = matrix.col;
  return btMatrix3x3(to_bullet(axes[0]), to_bullet(axes[1]), to_bullet(axes[2])).transpose();
}

inline btTransform to_bullet(Rigid rigid) {
  const float *turn = rigid.rotation.raw;
  return btTransform(btQuaternion(turn[0], turn[1], turn[2], turn[3]), to_bullet(rigid.position));
}

inline vec3s from_bullet(const btVector3 &vector) {
  return {{float(vector.x()), float(vector.y()), float(vector.z())}};
}

inline versors from_bullet(const btMatrix3x3 &basis) {
  btQuaternion turn;
  basis.getRotation(turn);
  return {{float(turn.x()), float(turn.y()), float(turn.z()), float(turn.w())}};
}

inline Gap gap_of(const btManifoldPoint &point) {
  return {float(point.getDistance()), from_bullet(point.m_normalWorldOnB),
          from_bullet(point.m_positionWorldOnB)};
}
