#include "math/convex.h"

static double dot(const float a[3], const double b[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void add_along(double point[3], double x, double y, double z, double distance) {
  double length = sqrt(x * x + y * y + z * z);
  if (!(length > 1e-100)) return;
  point[0] += x * (distance / length);
  point[1] += y * (distance / length);
  point[2] += z * (distance / length);
}

static const float *farthest_corner(const Convex *hull, const double way[3]) {
  const float *best = hull->points[0].raw;
  double reach = dot(best, way);
  for (int i = 1; i < hull->point_count; i++) {
    double own = dot(hull->points[i].raw, way);
    if (own <= reach) continue;
    reach = own;
    best = hull->points[i].raw;
  }
  return best;
}

// In the form's own box. `point` starts at the origin.
static void farthest_in_form(const Convex *convex, const double way[3], double point[3]) {
  switch (convex->form) {
  case CONVEX_CUBE:
    for (int i = 0; i < 3; i++) point[i] = copysign(0.5, way[i]);
    break;
  case CONVEX_SPHERE: add_along(point, way[0], way[1], way[2], 0.5); break;
  case CONVEX_CYLINDER:
    point[1] = copysign(0.5, way[1]);
    add_along(point, way[0], 0, way[2], 0.5);
    break;
  case CONVEX_CONE:
    point[1] = 2 * way[1] > sqrt(way[0] * way[0] + way[2] * way[2]) ? 0.5 : -0.5;
    if (point[1] < 0) add_along(point, way[0], 0, way[2], 0.5);
    break;
  case CONVEX_HULL: {
    const float *corner = farthest_corner(convex, way);
    for (int i = 0; i < 3; i++) point[i] = corner[i];
    if (convex->radius > 0) add_along(point, way[0], way[1], way[2], convex->radius);
  }
  }
}

static void farthest_in_box(const Convex *convex, const double direction[3], double point[3]) {
  const vec4s *axes = convex->matrix.col;
  double way[3], own[3] = {0};
  for (int i = 0; i < 3; i++) way[i] = dot(axes[i].raw, direction);
  farthest_in_form(convex, way, own);
  for (int i = 0; i < 3; i++)
    point[i] = axes[0].raw[i] * own[0] + axes[1].raw[i] * own[1] + axes[2].raw[i] * own[2] +
               axes[3].raw[i];
}

static float least_side(const Convex *convex) {
  float least = INFINITY;
  for (int i = 0; i < 3; i++) least = fminf(least, vector_length(glms_vec3(convex->matrix.col[i])));
  return least;
}

void convex_farthest(const Convex *convex, const double direction[3], double point[3]) {
  if (convex->form != CONVEX_CUBE || convex->radius == 0) {
    farthest_in_box(convex, direction, point);
    return;
  }
  float radius = convex->radius * least_side(convex);
  Convex core = convex_inset(*convex, radius);
  farthest_in_box(&core, direction, point);
  add_along(point, direction[0], direction[1], direction[2], radius);
}

Box convex_bounds(const Convex *convex) {
  return box_transform(box_around(glms_vec3_zero(), glms_vec3_broadcast(0.5F)), convex->matrix);
}

float convex_half_thickness(const Convex *convex) {
  float least = INFINITY;
  const vec4s *axes = convex->matrix.col;
  for (int i = 0; i < 3; i++) {
    vec3s across = glms_vec3_cross(vector_unit(glms_vec3(axes[(i + 1) % 3])),
                                   vector_unit(glms_vec3(axes[(i + 2) % 3])));
    least = fminf(least, fabsf(glms_vec3_dot(glms_vec3(axes[i]), vector_unit(across))));
  }
  return least / 2;
}

Convex convex_inset(Convex convex, float depth) {
  for (int i = 0; i < 3; i++) {
    vec4s *axis = &convex.matrix.col[i];
    float size = vector_length(glms_vec3(*axis));
    *axis = glms_vec4_scale(*axis, size > 2 * depth ? 1 - 2 * depth / size : 0);
  }
  return convex;
}
