#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btConcaveShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <LinearMath/btAabbUtil2.h>

#include "physics/bullet/objects.h"

namespace {

// Any convex, grown by a margin within which Bullet finds contacts quickly.
struct AnyConvex : btConvexInternalShape {
  Convex convex;

  AnyConvex(const Convex &core, btScalar margin) : convex(core) {
    m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE;
    m_collisionMargin = margin;
  }

  btVector3 localGetSupportingVertexWithoutMargin(const btVector3 &direction) const override {
    btVector3 point(0, 0, 0);
    convex_farthest(&convex, direction, point);
    return point;
  }

  void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3 *directions,
                                                         btVector3 *points,
                                                         int count) const override {
    for (int i = 0; i < count; i++)
      points[i] = localGetSupportingVertexWithoutMargin(directions[i]);
  }

  void calculateLocalInertia(btScalar, btVector3 &inertia) const override { inertia.setZero(); }
  const char *getName() const override { return "convex"; }
};

// Bullet's own would copy the mesh and index it again, for each scale and after each change.
struct Triangles : btConcaveShape {
  Box bounds;
  TriangleSearch *search;
  const void *mesh;
  btVector3 scale{1, 1, 1};

  Triangles(Box box, TriangleSearch *how, const void *of) : bounds(box), search(how), mesh(of) {
    m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE; // it takes a custom one for a distance field
  }

  void processAllTriangles(btTriangleCallback *callback, const btVector3 &min,
                           const btVector3 &max) const override {
    auto visit = [](void *to, const vec3s *corners, int index) {
      heap_poll();
      btVector3 points[] = {to_bullet(corners[0]), to_bullet(corners[1]), to_bullet(corners[2])};
      static_cast<btTriangleCallback *>(to)->processTriangle(points, 0, index);
      return true;
    };
    search(mesh, {from_bullet(min), from_bullet(max)}, visit, callback);
  }

  void getAabb(const btTransform &pose, btVector3 &min, btVector3 &max) const override {
    btTransformAabb(to_bullet(bounds.min), to_bullet(bounds.max), 0, pose, min, max);
  }

  void setLocalScaling(const btVector3 &) override {}
  const btVector3 &getLocalScaling() const override { return scale; }
  void calculateLocalInertia(btScalar, btVector3 &inertia) const override { inertia.setZero(); }
  const char *getName() const override { return "triangles"; }
};

void add_part(BulletShape *shape, btCollisionShape *part, const btTransform &frame) {
  shape->compound.addChildShape(frame, part);
  bool is_whole = shape->compound.getNumChildShapes() == 1 && frame == btTransform::getIdentity();
  shape->whole = is_whole ? part : &shape->compound;
}

} // namespace

Gap bullet_gap(const Convex *first, vec3s first_offset, const Convex *second) {
  const btScalar margin = 1e-3; // so that things which just touch, or are flat, have a depth
  AnyConvex a(*first, margin), b(*second, margin);
  const btTransform &here = btTransform::getIdentity();
  btTransform there(here.getBasis(), to_bullet(first_offset));
  btVector3 guess = there(to_bullet(glms_vec3(first->matrix.col[3]))) -
                    to_bullet(glms_vec3(second->matrix.col[3]));
  if (guess.fuzzyZero()) guess.setY(1);
  btGjkEpaSolver2::sResults found;
  if (btGjkEpaSolver2::Distance(&a, there, &b, here, guess, found) && found.distance > 1e-6)
    return {float(found.distance), from_bullet(found.normal), from_bullet(found.witnesses[1])};
  if (btGjkEpaSolver2::Penetration(&a, there, &b, here, guess, found))
    return {float(found.distance + 2 * margin), from_bullet(found.normal),
            from_bullet(found.witnesses[1] - found.normal * margin)};
  return {0, from_bullet(guess.normalized()), glms_vec3(second->matrix.col[3])};
}

BulletShape *bullet_shape_create(int part_count) { return new BulletShape(part_count); }

void bullet_shape_add_box(BulletShape *shape, const mat4s *frame, vec3s half_size, float margin) {
  auto *box = new btBoxShape(to_bullet(half_size));
  box->setMargin(margin);
  add_part(shape, box,
           btTransform(to_bullet(glms_mat4_pick3(*frame)), to_bullet(glms_vec3(frame->col[3]))));
}

void bullet_shape_add_ball(BulletShape *shape, vec3s center, float radius) {
  add_part(shape, new btSphereShape(radius),
           btTransform(btMatrix3x3::getIdentity(), to_bullet(center)));
}

void bullet_shape_add_convex(BulletShape *shape, Convex core, float margin) {
  add_part(shape, new AnyConvex(core, margin), btTransform::getIdentity());
}

void bullet_shape_add_triangles(BulletShape *shape, Box bounds, TriangleSearch *search,
                                const void *mesh) {
  add_part(shape, new Triangles(bounds, search, mesh), btTransform::getIdentity());
}

void bullet_shape_destroy(BulletShape *shape) {
  for (int i = 0; i < shape->compound.getNumChildShapes(); i++)
    delete shape->compound.getChildShape(i);
  delete shape;
}

versors bullet_principal_axes(mat3s tensor, vec3s *diagonal) {
  btMatrix3x3 matrix = to_bullet(tensor), axes;
  matrix.diagonalize(axes, 1e-5, 20);
  *diagonal = from_bullet(btVector3(matrix[0][0], matrix[1][1], matrix[2][2]));
  return from_bullet(axes);
}
