#include "physics/shape/hull.h"

enum { MANY_HULLS = 256 };
enum { STEPS = 3 }; // the ways to look are the whole points on a cube that reaches this far

static vec3s in_unit_box(const Geometry *geometry, size_t vertex) {
  vec3s point = glms_vec3_sub(geometry->vertices[vertex].position, box_center(geometry->bounds));
  vec3s size = glms_vec3_sub(geometry->bounds.max, geometry->bounds.min);
  return glms_vec3_div(point, glms_vec3_maxv(size, glms_vec3_broadcast(FLT_MIN)));
}

static void add_point(Hull *hull, vec3s point) {
  for (int i = 0; i < hull->point_count; i++)
    if (glms_vec3_eqv(hull->points[i], point)) return;
  hull->points[hull->point_count++] = point;
}

static void find_corners(Hull *hull, const Geometry *geometry) {
  vec3s ways[HULL_MOST_POINTS], best[HULL_MOST_POINTS];
  float reaches[HULL_MOST_POINTS];
  int count = 0;
  for (int x = -STEPS; x <= STEPS; x++)
    for (int y = -STEPS; y <= STEPS; y++)
      for (int z = -STEPS; z <= STEPS; z++)
        if (abs(x) == STEPS || abs(y) == STEPS || abs(z) == STEPS)
          ways[count++] = VEC3((float)x, (float)y, (float)z);
  for (size_t vertex = 0; vertex < geometry->vertex_count; vertex++) {
    vec3s point = in_unit_box(geometry, vertex);
    for (int i = 0; i < count; i++) {
      float reach = glms_vec3_dot(point, ways[i]);
      if (vertex > 0 && reach <= reaches[i]) continue;
      reaches[i] = reach;
      best[i] = point;
    }
  }
  for (int i = 0; i < count && geometry->vertex_count > 0; i++) add_point(hull, best[i]);
}

// Of the tetrahedra from a point within to each triangle, which is exact for a convex mesh and
// fair for any other. A flat one counts as its box.
static Bulk measure(const Hull *hull, const Geometry *geometry) {
  vec3s apex = glms_vec3_zero();
  for (int i = 0; i < hull->point_count; i++)
    apex = glms_vec3_muladds(hull->points[i], 1 / (float)hull->point_count, apex);
  double volume = 0, first[3] = {0}, second[3][3] = {0};
  for (size_t at = 0; at < geometry->triangles.count; at += 3) {
    vec3s ends[4] = {0}; // the last is the sum of the others
    for (size_t k = 0; k < 3; k++) {
      ends[k] = glms_vec3_sub(in_unit_box(geometry, geometry->triangles.items[at + k]), apex);
      ends[3] = glms_vec3_add(ends[3], ends[k]);
    }
    double own = fabsf(glms_vec3_dot(ends[0], glms_vec3_cross(ends[1], ends[2]))) / 6;
    volume += own;
    for (int i = 0; i < 3; i++) first[i] += own * ends[3].raw[i] / 4;
    for (int i = 0; i < 9; i++)
      for (int k = 0; k < 4; k++)
        second[i / 3][i % 3] += own * ends[k].raw[i / 3] * ends[k].raw[i % 3] / 20;
  }
  Bulk bulk = {.volume = 1, .spread = glms_mat3_scale(glms_mat3_identity(), 1.0F / 12)};
  if (!(volume > 1e-3)) return bulk;
  bulk.volume = (float)volume;
  for (int i = 0; i < 3; i++) bulk.center.raw[i] = apex.raw[i] + (float)(first[i] / volume);
  for (int i = 0; i < 9; i++)
    bulk.spread.raw[i / 3][i % 3] =
        (float)((second[i / 3][i % 3] - first[i / 3] * first[i % 3] / volume) / volume);
  return bulk;
}

Hull *hull_of(Map *cache, Budget *budget, const Geometry *geometry) {
  Hull *hull = map_get(cache, geometry->hash);
  if (hull) return hull;
  if (cache->count % MANY_HULLS == MANY_HULLS - 1) hulls_sweep(cache);
  hull = memory_zeroed(budget, sizeof *hull);
  if (!hull || !map_put(budget, cache, geometry->hash, hull)) {
    memory_free(hull);
    return NULL;
  }
  hull->matrix = matrix_compose(box_center(geometry->bounds), glms_mat4_identity(),
                                glms_vec3_sub(geometry->bounds.max, geometry->bounds.min));
  find_corners(hull, geometry);
  hull->bulk = measure(hull, geometry);
  return hull;
}

static bool drop_unused(void *context, void *value) {
  (void)context;
  if (((const Hull *)value)->references > 0) return false;
  memory_free(value);
  return true;
}

void hulls_sweep(Map *cache) { map_sweep(cache, drop_unused, NULL); }
