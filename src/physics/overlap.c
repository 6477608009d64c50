#include "physics/query.h"
#include "scene/node/matrices.h"

static const float TOUCHING = 1e-5F; // and a share of the distance from the origin, for rounding
static const float ROUNDING = 4e-7F;

typedef struct {
  Parts parts[2];
  const Convex *piece; // of the first
  float depth;         // that counts
  bool overlaps;
} Pair;

static bool try_pieces(void *context, const Convex *piece) {
  Pair *pair = context;
  heap_poll();
  pair->overlaps = bullet_gap(pair->piece, glms_vec3_zero(), piece).distance < -pair->depth;
  return !pair->overlaps;
}

static bool try_piece(void *context, const Convex *piece) {
  Pair *pair = context;
  heap_poll();
  pair->piece = piece;
  parts_search(&pair->parts[1], glms_mat4_identity(), convex_bounds(piece), try_pieces, pair);
  return !pair->overlaps;
}

// The share of the view from `point` that its triangles fill. A closed surface fills all of it from
// within, and none from without.
static double view_of(const Part *part, vec3s point) {
  const Geometry *geometry = part->mesh->geometry;
  double view = 0;
  for (size_t at = 0; at < geometry->triangles.count; at += 3) {
    vec3s to[3];
    heap_poll();
    for (size_t k = 0; k < 3; k++) {
      vec3s corner = geometry->vertices[geometry->triangles.items[at + k]].position;
      to[k] = vector_unit(glms_vec3_sub(matrix_point(part->convex.matrix, corner), point));
    }
    view += 2 * atan2f(glms_vec3_dot(to[0], glms_vec3_cross(to[1], to[2])),
                       1 + glms_vec3_dot(to[0], to[1]) + glms_vec3_dot(to[1], to[2]) +
                           glms_vec3_dot(to[2], to[0]));
  }
  return view / (4 * M_PI);
}

static bool surface_encloses(const Parts *parts, size_t first, vec3s point) {
  const Part *all = parts->all.items;
  Box bounds = all[first].bounds;
  size_t end = first + 1;
  for (; end < parts->all.count && all[end].continues; end++)
    bounds = box_union(bounds, all[end].bounds);
  if (!boxes_meet(bounds, (Box){point, point})) return false;
  double view = 0;
  for (size_t i = first; i < end; i++) view += view_of(&all[i], point);
  return fabs(view) > 0.95;
}

static vec3s point_of(const Part *part) {
  if (!part->mesh)
    return matrix_point(part->convex.matrix,
                        part->hull ? part->hull->bulk.center : glms_vec3_zero());
  const Geometry *geometry = part->mesh->geometry;
  return matrix_point(part->convex.matrix,
                      geometry->vertices[geometry->triangles.items[0]].position);
}

static bool encloses_any(const Parts *outer, const Parts *inner) {
  for (size_t i = 0; i < outer->all.count; i++) {
    const Part *part = &outer->all.items[i];
    for (size_t k = 0; part->mesh && !part->continues && k < inner->all.count; k++) {
      heap_poll();
      if (surface_encloses(outer, i, point_of(&inner->all.items[k]))) return true;
    }
  }
  return false;
}

static void compare(void *context) {
  Pair *pair = context;
  Box box = pair->parts[1].bounds;
  pair->depth = TOUCHING + ROUNDING * glms_vec3_norm_inf(box_center(box));
  parts_search(&pair->parts[0], glms_mat4_identity(), box, try_piece, pair);
  pair->overlaps = pair->overlaps || encloses_any(&pair->parts[0], &pair->parts[1]) ||
                   encloses_any(&pair->parts[1], &pair->parts[0]);
}

static bool gather(Physics *physics, NodeIndex node, Parts *parts) {
  const Body *body = body_of(physics, node);
  bool moves = body && (body->kind == BODY_DYNAMIC || body->kind == BODY_KINEMATIC);
  PartSource source = {physics->scene, .hulls = moves ? &physics->hulls : NULL};
  return parts_gather(parts, &source, node, node_world_matrix_cached(physics->scene, node));
}

bool physics_overlap(Physics *physics, NodeIndex a, NodeIndex b, bool *overlaps, Error *error) {
  Budget *budget = physics->scene->budget;
  Pair pair = {0};
  bool done = (gather(physics, a, &pair.parts[0]) && gather(physics, b, &pair.parts[1])) ||
              budget_exceeded(budget, error);
  if (done && boxes_meet(pair.parts[0].bounds, pair.parts[1].bounds)) {
    if (pair.parts[0].all.count > BOX_TREE_COST) parts_index(&pair.parts[1], budget);
    done = heap_run(&physics->heap, compare, &pair, error);
  }
  parts_free(&pair.parts[0]);
  parts_free(&pair.parts[1]);
  *overlaps = pair.overlaps;
  return done;
}
