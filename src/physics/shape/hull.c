#include "physics/shape/hull.h"

#include "base/hash.h"
#include "physics/bullet/bullet.h"

enum { MANY_HULLS = 256 };
enum { STEPS = 3 }; // the ways to look are the whole points on a cube that reaches this far
// Shares of the longest side. What is thin is measured by its area.
static const float ROUNDING = 1e-4F, THIN = 0.01F;

static void add_point(Hull *hull, vec3s point) {
  for (int i = 0; i < hull->point_count; i++)
    if (glms_vec3_eqv(hull->points[i], point)) return;
  hull->points[hull->point_count++] = point;
}

static void find_corners(Hull *hull, const MeshList *meshes, mat4s to_box) {
  vec3s ways[HULL_MOST_POINTS], best[HULL_MOST_POINTS] = {0};
  float reaches[HULL_MOST_POINTS];
  int count = 0;
  for (int x = -STEPS; x <= STEPS; x++)
    for (int y = -STEPS; y <= STEPS; y++)
      for (int z = -STEPS; z <= STEPS; z++)
        if (abs(x) == STEPS || abs(y) == STEPS || abs(z) == STEPS) {
          reaches[count] = -INFINITY;
          ways[count++] = VEC3((float)x, (float)y, (float)z);
        }
  for (size_t m = 0; m < meshes->count; m++) {
    const Geometry *geometry = meshes->items[m]->geometry;
    for (size_t vertex = 0; vertex < geometry->vertex_count; vertex++) {
      vec3s point = matrix_point(to_box, geometry->vertices[vertex].position);
      for (int i = 0; i < count; i++) {
        float reach = glms_vec3_dot(point, ways[i]);
        if (!(reach > reaches[i])) continue;
        reaches[i] = reach;
        best[i] = point;
      }
    }
  }
  for (int i = 0; i < count; i++) add_point(hull, best[i]);
}

static bool fills_box(const Hull *hull) {
  for (int corner = 0; corner < 8; corner++) {
    Convex convex = {CONVEX_HULL, GLMS_MAT4_IDENTITY_INIT, hull->points, hull->point_count, 0};
    double way[3], point[3], shortfall = 0;
    for (int i = 0; i < 3; i++)
      way[i] = glms_vec4_eq(hull->matrix.col[i], 0) ? 0 : (corner >> i & 1) - 0.5;
    convex_farthest(&convex, way, point);
    for (int i = 0; i < 3; i++) shortfall += fabs(way[i] - point[i]);
    if (shortfall > 1e-3) return false;
  }
  return true;
}

// Of the triangles as `matrix` puts them, or of the tetrahedra from `apex` to each. The second is
// exact for a convex mesh, and fair for any other.
static Bulk measure(const MeshList *meshes, mat4s matrix, const vec3s *apex) {
  const vec3s origin = apex ? *apex : glms_vec3_zero();
  const int corners = apex ? 4 : 3;
  double size = 0, first[3] = {0}, second[3][3] = {0};
  for (size_t m = 0; m < meshes->count; m++) {
    const Geometry *geometry = meshes->items[m]->geometry;
    for (size_t at = 0; at < geometry->triangles.count; at += 3) {
      vec3s ends[4] = {0}; // the last is the sum of the others
      for (size_t k = 0; k < 3; k++) {
        vec3s corner = geometry->vertices[geometry->triangles.items[at + k]].position;
        ends[k] = glms_vec3_sub(matrix_point(matrix, corner), origin);
        ends[3] = glms_vec3_add(ends[3], ends[k]);
      }
      vec3s area =
          glms_vec3_cross(glms_vec3_sub(ends[1], ends[0]), glms_vec3_sub(ends[2], ends[0]));
      double own = apex ? fabsf(glms_vec3_dot(ends[0], area)) / 6 : glms_vec3_norm(area) / 2;
      own += 1e-20; // for a mesh with no area at all
      size += own;
      for (int i = 0; i < 3; i++) first[i] += own * ends[3].raw[i] / corners;
      for (int i = 0; i < 9; i++)
        for (int k = 0; k < 4; k++)
          second[i / 3][i % 3] +=
              own * ends[k].raw[i / 3] * ends[k].raw[i % 3] / (corners * (corners + 1));
    }
  }
  Bulk bulk = {.volume = apex ? (float)size : 1};
  for (int i = 0; i < 3; i++) bulk.center.raw[i] = origin.raw[i] + (float)(first[i] / size);
  for (int i = 0; i < 9; i++)
    bulk.spread.raw[i / 3][i % 3] =
        (float)((second[i / 3][i % 3] - first[i / 3] * first[i % 3] / size) / size);
  return bulk;
}

// A box in the axes of `turn`.
typedef struct {
  mat4s turn;
  vec3s center, size;
} Frame;

static Frame frame_around(const MeshList *meshes, mat4s turn) {
  mat4s back = glms_mat4_transpose(turn);
  Box box = BOX_EMPTY;
  for (size_t m = 0; m < meshes->count; m++) {
    const Geometry *geometry = meshes->items[m]->geometry;
    for (size_t vertex = 0; vertex < geometry->vertex_count; vertex++)
      box = box_include(box, matrix_point(back, geometry->vertices[vertex].position));
  }
  return (Frame){turn, box_center(box), glms_vec3_sub(box.max, box.min)};
}

// To where `size` is 1, in each direction in which it is more than 0.
static mat4s into_frame(const Frame *frame, vec3s size) {
  for (int i = 0; i < 3; i++) size.raw[i] = size.raw[i] > FLT_MIN ? 1 / size.raw[i] : 0;
  mat4s shrink = glms_translate(glms_scale_make(size), glms_vec3_negate(frame->center));
  return glms_mat4_mul(shrink, glms_mat4_transpose(frame->turn));
}

// The mesh's own axes, unless it lies aslant in them. Then its box would not tell how thin it is.
static Frame closest_frame(const MeshList *meshes) {
  Frame own = frame_around(meshes, glms_mat4_identity());
  float longest = glms_vec3_max(own.size);
  vec3s spread;
  Bulk skin = measure(meshes, into_frame(&own, glms_vec3_broadcast(longest)), NULL);
  Frame turned = frame_around(meshes, glms_quat_mat4(bullet_principal_axes(skin.spread, &spread)));
  float share = 1, least = ROUNDING * longest;
  for (int i = 0; i < 3; i++) share *= (turned.size.raw[i] + least) / (own.size.raw[i] + least);
  Frame frame = share < 0.7F ? turned : own;
  for (int i = 0; i < 3; i++)
    if (frame.size.raw[i] < least) frame.size.raw[i] = 0;
  return frame;
}

static void wrap(Hull *hull, const MeshList *meshes) {
  Frame frame = closest_frame(meshes);
  mat4s to_box = into_frame(&frame, frame.size);
  hull->matrix = matrix_compose(matrix_point(frame.turn, frame.center), frame.turn, frame.size);
  find_corners(hull, meshes, to_box);
  hull->is_box = fills_box(hull);
  vec3s apex = glms_vec3_zero();
  for (int i = 0; i < hull->point_count; i++)
    apex = glms_vec3_muladds(hull->points[i], 1 / (float)hull->point_count, apex);
  bool is_solid = glms_vec3_min(frame.size) > THIN * glms_vec3_max(frame.size);
  if (is_solid) hull->bulk = measure(meshes, to_box, &apex);
  if (hull->bulk.volume < 1e-3F) hull->bulk = measure(meshes, to_box, NULL);
}

Hull *hull_of(Map *cache, Budget *budget, const MeshList *meshes) {
  uint64_t key = 0;
  for (size_t i = 0; i < meshes->count; i++)
    key = hash_bytes(key, &meshes->items[i]->geometry->hash, sizeof key);
  Hull *hull = map_get(cache, key);
  if (hull) return hull;
  if (cache->count % MANY_HULLS == MANY_HULLS - 1) hulls_sweep(cache);
  hull = memory_zeroed(budget, sizeof *hull);
  if (!hull || !map_put(budget, cache, key, hull)) {
    memory_free(hull);
    return NULL;
  }
  wrap(hull, meshes);
  return hull;
}

static bool drop_unused(void *context, void *value) {
  (void)context;
  if (((const Hull *)value)->references > 0) return false;
  memory_free(value);
  return true;
}

void hulls_sweep(Map *cache) { map_sweep(cache, drop_unused, NULL); }
