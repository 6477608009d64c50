#include "physics/shape/colliders.h"

static const float MARGIN_SHARE = 0.04F, WIDEST_MARGIN = 0.02F;

// Whether the matrix is a turn and a size along each of its axes, of which one may be 0.
static bool split(mat4s matrix, mat4s *frame, vec3s *half_size) {
  vec3s axes[3];
  int thin = 0;
  for (int i = 0; i < 3; i++) {
    axes[i] = vector_unit(glms_vec3(matrix.col[i]));
    half_size->raw[i] = vector_length(glms_vec3(matrix.col[i])) / 2;
    if (half_size->raw[i] < half_size->raw[thin]) thin = i;
  }
  for (int i = 0; i < 3; i++)
    if (fabsf(glms_vec3_dot(axes[i], axes[(i + 1) % 3])) > 1e-4F) return false;
  axes[thin] = glms_vec3_cross(axes[(thin + 1) % 3], axes[(thin + 2) % 3]);
  *frame = matrix;
  for (int i = 0; i < 3; i++) frame->col[i] = glms_vec4(axes[i], 0);
  return !glms_vec3_eq(axes[thin], 0);
}

static void add_solid(BulletShape *shape, const Convex *convex, float least_half) {
  float half_thickness = convex_half_thickness(convex);
  float margin = fminf(MARGIN_SHARE * half_thickness, WIDEST_MARGIN);
  mat4s frame;
  vec3s half;
  bool is_square = split(convex->matrix, &frame, &half);
  half = glms_vec3_maxv(half, glms_vec3_broadcast(least_half));
  if (is_square && convex->form == CONVEX_CUBE && convex->radius == 0)
    bullet_shape_add_box(shape, &frame, half, margin);
  else if (is_square && convex->form == CONVEX_SPHERE &&
           glms_vec3_min(half) > 0.999F * glms_vec3_max(half))
    bullet_shape_add_ball(shape, glms_vec3(frame.col[3]), half.x);
  else
    bullet_shape_add_convex(shape, convex_inset(*convex, margin),
                            fmaxf(margin, least_half - half_thickness));
}

static void search_triangles(const void *context, Box region, TriangleVisit *visit, void *visitor) {
  const Part *part = context;
  triangles_search(part->mesh, part->convex.matrix, region, visit, visitor);
}

BulletShape *shape_for_bullet(Shape *shape) {
  if (shape->bullet) return shape->bullet;
  const Parts *parts = &shape->parts;
  BulletShape *made = bullet_shape_create((int)parts->all.count);
  mat4s to_mass_frame = rigid_matrix(rigid_inverse(shape->mass_frame));
  for (size_t i = 0; i < parts->all.count; i++) {
    const Part *part = &parts->all.items[i];
    Convex convex = part->convex;
    convex.matrix = glms_mat4_mul(to_mass_frame, convex.matrix);
    if (part->mesh)
      bullet_shape_add_triangles(made, part->bounds, search_triangles, part);
    else
      add_solid(made, &convex, shape->least_half);
  }
  return shape->bullet = made;
}
