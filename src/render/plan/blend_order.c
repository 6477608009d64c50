#include "render/plan/blend_order.h"

#include <stdlib.h>

#include "scene/batch/batch.h"
#include "scene/node/matrices.h"

enum { MOST_PAIRS_PER_NODE = 300 };

bool appearance_is_see_through(Appearance appearance) {
  const Material *material = appearance.material;
  return appearance.see_through || material->blend || material->color.a < 1 ||
         material_blends_texture(material) ||
         (appearance.mesh->geometry->see_through && material->alpha_mode != ALPHA_MASK);
}

bool appearance_is_wireframe(const Scene *scene, Appearance appearance) {
  return scene->settings.wireframe || appearance.material->wireframe;
}

bool appearance_tests_depth(const Scene *scene, Appearance appearance) {
  return scene->settings.depth_test && appearance.material->depth_test;
}

bool appearance_writes_depth(Appearance appearance) {
  DepthWrite wanted = appearance.material->depth_write;
  return wanted ? wanted == DEPTH_WRITE_ON : !appearance_is_see_through(appearance);
}

bool appearance_needs_order(const Scene *scene, Appearance appearance) {
  return appearance_is_see_through(appearance) || !appearance_writes_depth(appearance) ||
         !appearance_tests_depth(scene, appearance) ||
         stencil_is_used(appearance.material->stencil);
}

// Sums and products come out the same in any order.
static bool blends_in_any_order(const Material *material) {
  return material->blend == BLEND_ADD || material->blend == BLEND_MULTIPLY;
}

bool appearance_has_two_layers(const Scene *scene, Appearance appearance) {
  const Material *material = appearance.material;
  return (material->cull ? material->cull == CULL_NONE : material->double_sided) &&
         !blends_in_any_order(material) && appearance.mesh->geometry->form != FORM_OPEN &&
         appearance_is_see_through(appearance) && !appearance_is_wireframe(scene, appearance);
}

static int layers_of(const Scene *scene, const Batch *batch) {
  const Geometry *geometry = batch->appearance.mesh->geometry;
  if (geometry->triangles.count == 0 || blends_in_any_order(batch->appearance.material) ||
      appearance_is_wireframe(scene, batch->appearance))
    return 0;
  if (!geometry->convex || batch_is_unbounded(batch) || batch_is_displaced(batch))
    return MANY_LAYERS;
  return 1 + appearance_has_two_layers(scene, batch->appearance);
}

OrderedNode order_describe(const Scene *scene, const Batch *batch, NodeIndex node, vec4s eye) {
  const Node *self = &scene->nodes.items[node];
  OrderedNode ordered = {node_id(scene, node), node,
                         .tier = self->kind == NODE_AXES ? TIER_AXES : TIER_NO_DEPTH,
                         .batch = batch};
  if (stencil_is_used(batch->appearance.material->stencil)) ordered.tier = TIER_STENCIL;
  if (ordered.tier == TIER_STENCIL || !appearance_tests_depth(scene, batch->appearance))
    return ordered;
  ordered.tier = TIER_BACKDROP;
  if (!appearance_is_see_through(batch->appearance)) return ordered;
  ordered.tier = self->kind == NODE_GRID ? TIER_GRID : TIER_SEE_THROUGH;
  ordered.layers = layers_of(scene, batch);
  const Geometry *geometry = batch->appearance.mesh->geometry;
  if (box_is_empty(geometry->bounds)) return ordered;
  mat4s world = scene->only ? node_world_matrix(scene, node)
                            : glms_mat4_mul(node_parent_space(scene, node)->world,
                                            node_local_matrix(scene, node));
  mat4s box = glms_scale(world, box_half_size(geometry->bounds));
  for (int i = 0; i < 3; i++) ordered.half_edges[i] = glms_vec3(box.col[i]);
  ordered.center = matrix_point(world, box_center(geometry->bounds));
  ordered.radius = fminf(geometry->radius * matrix_largest_stretch(world),
                         sqrtf(3) * matrix_largest_stretch(box));
  // The square of the way to the sphere's horizon. That order is right for spheres that do not
  // meet.
  double far = glms_vec3_distance(ordered.center, glms_vec3(eye));
  ordered.distance = eye.w == 0 ? -glms_vec3_dot(ordered.center, glms_vec3(eye))
                                : far * far - (double)ordered.radius * ordered.radius;
  return ordered;
}

// Of two at one place, the smaller is inside the other.
static int compare(const void *first, const void *second) {
  const OrderedNode *a = first, *b = second;
  if (a->tier != b->tier) return a->tier < b->tier ? -1 : 1;
  if (a->distance != b->distance) return a->distance > b->distance ? -1 : 1;
  if (a->radius != b->radius) return a->radius < b->radius ? -1 : 1;
  return a->id < b->id ? -1 : 1;
}

void order_sort(OrderedNode *nodes, size_t count) {
  if (count > 0) qsort(nodes, count, sizeof *nodes, compare);
}

static float reach_along(const OrderedNode *node, vec3s axis) {
  float reach = 0;
  for (int i = 0; i < 3; i++) reach += fabsf(glms_vec3_dot(node->half_edges[i], axis));
  return fminf(reach, node->radius);
}

// Whether a plane across `axis` has `first` on one side, and `second` and the eye on the other.
static bool parts(const OrderedNode *first, const OrderedNode *second, vec3s axis, vec4s eye) {
  axis = vector_unit(axis);
  float apart = glms_vec3_dot(glms_vec3_sub(second->center, first->center), axis);
  float eye_at = glms_vec3_dot(glms_vec3_muladds(first->center, -eye.w, glms_vec3(eye)), axis);
  float reach = reach_along(first, axis), slack = 1e-3F * fminf(first->radius, second->radius);
  return apart != 0 && fabsf(apart) + slack >= reach + reach_along(second, axis) &&
         copysignf(1, apart) * eye_at + slack >= reach * eye.w;
}

// Whether `first`, which is drawn earlier, can cover no part of `second`.
static bool stays_behind(const OrderedNode *first, const OrderedNode *second, vec4s eye) {
  vec3s between = glms_vec3_sub(second->center, first->center);
  float touching = first->radius + second->radius;
  if (first->layers + second->layers == 0) return true;
  if (first->tier == second->tier && glms_vec3_norm2(between) >= touching * touching) return true;
  if (parts(first, second, between, eye)) return true;
  for (int i = 0; i < 6; i++) {
    const vec3s *edges = (i < 3 ? first : second)->half_edges;
    if (parts(first, second, glms_vec3_cross(edges[i % 3], edges[(i + 1) % 3]), eye)) return true;
  }
  return false;
}

// The cell that holds `point`, or with `corner` from 0 to 7 those around the nearest cell corner.
static size_t bucket_of(vec3s point, float cell, int corner, size_t buckets) {
  uint64_t hash = 0;
  for (int axis = 0; axis < 3; axis++) {
    float shift = corner < 0 ? 0 : (float)(corner >> axis & 1) - 0.5F;
    hash = (hash + (uint64_t)llrintf(floorf(point.raw[axis] / cell + shift))) * 0x9E3779B97F4A7C15U;
  }
  return (size_t)((hash >> 32) * buckets >> 32);
}

// Only nodes whose spheres meet can be out of order, and a grid of cells finds those.
static bool neighbours_are_in_order(const OrderedNode *nodes, size_t count, float cell, vec4s eye) {
  uint32_t *latest = memory_zeroed(NULL, 2 * count * sizeof *latest); // of each bucket, from 1
  uint32_t *before = latest ? latest + count : NULL;                  // in the same bucket
  size_t pairs_left = MOST_PAIRS_PER_NODE * count;
  bool exact = latest;
  for (uint32_t i = 0; i < count && exact; i++) {
    for (int corner = 0; corner < 8; corner++)
      for (uint32_t other = latest[bucket_of(nodes[i].center, cell, corner, count)]; other && exact;
           other = before[other - 1])
        exact = --pairs_left > 0 && stays_behind(&nodes[other - 1], &nodes[i], eye);
    uint32_t *own = &latest[bucket_of(nodes[i].center, cell, -1, count)];
    before[i] = *own;
    *own = i + 1;
  }
  memory_free(latest);
  return exact;
}

bool order_is_exact(const OrderedNode *nodes, size_t count, vec4s eye) {
  size_t grids = 0;
  float largest = 0;
  bool has_surfaces = false;
  for (size_t i = 0; i < count; i++) {
    if (nodes[i].layers == MANY_LAYERS) return false;
    has_surfaces |= nodes[i].layers > 0;
    grids += nodes[i].tier == TIER_GRID;
    if (nodes[i].tier != TIER_GRID) largest = fmaxf(largest, nodes[i].radius);
  }
  if (!has_surfaces || largest == 0) return true;
  for (size_t grid = 0; grid < grids; grid++)
    for (size_t i = grids; i < count; i++)
      if (!stays_behind(&nodes[grid], &nodes[i], eye)) return false;
  return neighbours_are_in_order(nodes + grids, count - grids, 4 * largest, eye);
}
