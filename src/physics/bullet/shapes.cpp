#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

#include "physics/bullet/objects.h"

namespace {

const float MARGIN_SHARE = 0.04F, WIDEST_MARGIN = 0.02F;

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

struct Corners {
  btAlignedObjectArray<btVector3> points;
  btAlignedObjectArray<int> indices;
  btTriangleIndexVertexArray mesh;

  Corners(int count, vec3s (*corner)(const void *, int), const void *context) {
    points.reserve(3 * count);
    indices.reserve(3 * count);
    for (int i = 0; i < 3 * count; i++) {
      points.push_back(to_bullet(corner(context, i)));
      indices.push_back(i);
    }
    btIndexedMesh part;
    part.m_numTriangles = count;
    part.m_triangleIndexBase = reinterpret_cast<const unsigned char *>(&indices[0]);
    part.m_triangleIndexStride = 3 * sizeof(int);
    part.m_numVertices = 3 * count;
    part.m_vertexBase = reinterpret_cast<const unsigned char *>(&points[0]);
    part.m_vertexStride = sizeof(btVector3);
    mesh.addIndexedMesh(part);
  }
};

struct Triangles : Corners, btBvhTriangleMeshShape {
  Triangles(int count, vec3s (*corner)(const void *, int), const void *context)
      : Corners(count, corner, context), btBvhTriangleMeshShape(&mesh, true) {}
};

void add_part(BulletShape *shape, btCollisionShape *part, const btTransform &frame) {
  shape->compound.addChildShape(frame, part);
  bool is_whole = shape->compound.getNumChildShapes() == 1 && frame == btTransform::getIdentity();
  shape->whole = is_whole ? part : &shape->compound;
}

// Whether the matrix is a turn and a size along each of its axes, of which one may be 0.
bool split(mat4s matrix, btTransform *frame, btVector3 *half_size) {
  btVector3 axes[3];
  for (int i = 0; i < 3; i++) {
    axes[i] = to_bullet(glms_vec3(matrix.col[i]));
    (*half_size)[i] = axes[i].length() / 2;
  }
  int thin = half_size->minAxis(), next = (thin + 1) % 3, last = (thin + 2) % 3;
  for (int i = 0; i < 3; i++)
    if (btFabs(axes[i].dot(axes[(i + 1) % 3])) > 4e-4 * (*half_size)[i] * (*half_size)[(i + 1) % 3])
      return false;
  if ((*half_size)[next] == 0 || (*half_size)[last] == 0) return false;
  axes[thin] = axes[next].normalize().cross(axes[last].normalize());
  *frame = btTransform(btMatrix3x3(axes[0], axes[1], axes[2]).transpose(),
                       to_bullet(glms_vec3(matrix.col[3])));
  return true;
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

void bullet_shape_add_convex(BulletShape *shape, const Convex *convex, float least_half) {
  float margin = fminf(MARGIN_SHARE * convex_half_thickness(convex), WIDEST_MARGIN);
  btTransform frame;
  btVector3 half(0, 0, 0);
  bool is_square = split(convex->matrix, &frame, &half);
  half.setMax({least_half, least_half, least_half});
  if (is_square && convex->form == CONVEX_CUBE && convex->radius == 0) {
    auto *box = new btBoxShape(half);
    box->setMargin(margin);
    add_part(shape, box, frame);
  } else if (is_square && convex->form == CONVEX_SPHERE &&
             half[half.minAxis()] > 0.999 * half[half.maxAxis()]) {
    add_part(shape, new btSphereShape(half.x()),
             btTransform(btMatrix3x3::getIdentity(), frame.getOrigin()));
  } else {
    add_part(shape,
             new AnyConvex(convex_inset(*convex, margin),
                           fmaxf(margin, least_half - convex_half_thickness(convex))),
             btTransform::getIdentity());
  }
}

void bullet_shape_add_triangles(BulletShape *shape, int count,
                                vec3s (*corner)(const void *context, int index),
                                const void *context) {
  add_part(shape, new Triangles(count, corner, context), btTransform::getIdentity());
}

void bullet_shape_destroy(BulletShape *shape) {
  for (int i = 0; i < shape->compound.getNumChildShapes(); i++)
    delete shape->compound.getChildShape(i);
  delete shape;
}

versors bullet_principal_axes(mat3s tensor, vec3s *diagonal) {
  btMatrix3x3 matrix(to_bullet(tensor.col[0]), to_bullet(tensor.col[1]), to_bullet(tensor.col[2]));
  btMatrix3x3 axes;
  matrix.diagonalize(axes, 1e-5, 20);
  *diagonal = from_bullet(btVector3(matrix[0][0], matrix[1][1], matrix[2][2]));
  return from_bullet(axes);
}
