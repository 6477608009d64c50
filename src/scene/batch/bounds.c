// The bounds of a batch's clusters and regions, by which culling and picking skip them.
// A node that turns counts at every angle, so turning never disturbs the bounds.
#include <string.h>

#include "scene/batch/batch.h"

// A batch's rows are in no order that the processor would foresee, so later ones are asked for
// early.
static size_t slots_ahead(const Batch *batch, Span slots) {
  return slots.end + CLUSTER_SIZE <= batch->members.count ? CLUSTER_SIZE : 0;
}

// What all the nodes of a batch have.
typedef struct {
  vec3s center, half;
  float radius;
  bool is_centered;
} Outline;

static Outline outline_of(const Geometry *geometry) {
  vec3s center = box_center(geometry->bounds);
  return (Outline){center, box_half_size(geometry->bounds), geometry->radius,
                   glms_vec3_eq(center, 0)};
}

// Around the middle of its box, however it is turned.
static inline float radius_of(const Outline *outline, const vec3s *scale) {
  float largest = 0, squared = 0;
  for (int i = 0; i < 3; i++) {
    float side = outline->half.raw[i] * scale->raw[i];
    largest = glm_max(largest, fabsf(scale->raw[i]));
    squared += side * side;
  }
  return glm_min(outline->radius * largest, sqrtf(squared));
}

static void find_any_reach(const Scene *scene, NodeIndex node, const Outline *outline,
                           Reach *reach) {
  Basis basis = batch_basis(scene, node);
  vec3s axis;
  for (int i = 0; i < 3; i++) {
    vec3s row = glms_vec3(basis.rows[i]);
    axis.raw[i] = basis.rows[i].w;
    reach->offset.raw[i] = glms_vec3_dot(row, outline->center);
    reach->half_size.raw[i] = glms_vec3_dot(glms_vec3_abs(row), outline->half);
  }
  const Node *self = &scene->nodes.items[node];
  if (!self->turns || self->has_matrix) return;
  vec3s along = glms_vec3_scale(axis, glms_vec3_dot(reach->offset, axis));
  float radius = radius_of(outline, &scene->details.items[node].scale);
  *reach = (Reach){along, glms_vec3_broadcast(radius + glms_vec3_distance(reach->offset, along))};
}

// The usual nodes have no need of their basis.
static inline void find_reach(const Scene *scene, NodeIndex node, const Outline *outline,
                              Reach *reach) {
  const Node *self = &scene->nodes.items[node];
  const NodeDetail *detail = &scene->details.items[node];
  if (!outline->is_centered || self->has_matrix ||
      !(self->turns || glms_vec3_eq(detail->rotation, 0))) {
    find_any_reach(scene, node, outline, reach);
    return;
  }
  float radius = self->turns ? radius_of(outline, &detail->scale) : 0;
  for (int i = 0; i < 3; i++) {
    reach->offset.raw[i] = 0;
    reach->half_size.raw[i] =
        self->turns ? radius : fabsf(detail->scale.raw[i]) * outline->half.raw[i];
  }
}

// Widens `box` for nodes of this reach, whose positions lie from `low` to `high`.
static inline void include_reach(Box *box, const float *low, const float *high,
                                 const Reach *reach) {
  for (int i = 0; i < 3; i++) {
    float offset = reach->offset.raw[i], half = reach->half_size.raw[i];
    box->min.raw[i] = glm_min(box->min.raw[i], low[i] + offset - half);
    box->max.raw[i] = glm_max(box->max.raw[i], high[i] + offset + half);
  }
}

static bool have_same_reach(const Scene *scene, NodeIndex a, NodeIndex b) {
  const Node *nodes = scene->nodes.items;
  const NodeDetail *one = &scene->details.items[a], *other = &scene->details.items[b];
  return !nodes[a].has_matrix && !nodes[b].has_matrix && nodes[a].turns == nodes[b].turns &&
         glms_vec3_eqv(one->scale, other->scale) && glms_vec3_eqv(one->rotation, other->rotation) &&
         glms_vec3_eqv(one->axis, other->axis);
}

static Box in_world(const Space *space, Box box) {
  return space->hidden ? BOX_EMPTY : box_transform(box, space->world);
}

static uint32_t common_space(uint32_t a, uint32_t b) { return a == b ? a : SPACE_MIXED; }

// Only a shape with levels of detail has need of it.
static float largest_scale(const Scene *scene, const Batch *batch, Span slots, bool mixed) {
  float largest = 0;
  for (size_t slot = slots.first; slot < slots.end && batch->appearance.mesh->geometry->coarser;
       slot++) {
    NodeIndex node = batch->members.items[slot];
    const NodeDetail *detail = &scene->details.items[node];
    float scale = scene->nodes.items[node].has_matrix
                      ? matrix_largest_stretch(detail->extra->matrix)
                      : glms_vec3_max(glms_vec3_abs(detail->scale));
    if (batch->appearance.mesh->geometry->rounded) scale = fminf(node_round(scene, node), scale);
    if (mixed) scale *= matrix_largest_stretch(node_parent_space(scene, node)->world);
    largest = fmaxf(largest, scale);
  }
  return largest;
}

static void measure_cluster(const Scene *scene, Batch *batch, size_t index) {
  Cluster *cluster = &batch->clusters.items[index];
  const Geometry *geometry = batch->appearance.mesh->geometry;
  const Space *spaces = scene->spaces.all.items;
  const NodeIndex *members = batch->members.items;
  Span slots = span_of(index, CLUSTER_SIZE, batch->members.count);
  uint32_t space = batch->motions.items[slots.first].space;
  bool alike = !scene->nodes.items[members[slots.first]].has_matrix;
  Box local = cluster->bounds = BOX_EMPTY;
  Outline outline = outline_of(geometry);
  size_t ahead = slots_ahead(batch, slots);
  find_reach(scene, members[slots.first], &outline, &cluster->reach);
  cluster->half_size = glms_vec3_max(cluster->reach.half_size);
  cluster->space = space;
  cluster->under_crowded = cluster->stale = false;
  for (size_t slot = slots.first; slot < slots.end; slot++) {
    __builtin_prefetch(&scene->nodes.items[members[slot + ahead]].parent);
    __builtin_prefetch(&scene->spots.items[members[slot + ahead]]);
    __builtin_prefetch(&scene->details.items[members[slot + ahead]].axis);
    if (batch->motions.items[slot].space != space) {
      cluster->bounds = box_union(cluster->bounds, in_world(&spaces[space], local));
      local = BOX_EMPTY;
      cluster->space = SPACE_MIXED;
      space = batch->motions.items[slot].space;
    }
    cluster->under_crowded |= spaces[space].crowded;
    if (slot > slots.first && !have_same_reach(scene, members[slot], members[slot - 1])) {
      find_reach(scene, members[slot], &outline, &cluster->reach);
      cluster->half_size = glm_max(cluster->half_size, glms_vec3_max(cluster->reach.half_size));
      alike = false;
    }
    vec3s origin = node_origin(scene, members[slot]);
    if (!box_is_empty(geometry->bounds))
      include_reach(&local, origin.raw, origin.raw, &cluster->reach);
  }
  cluster->local = local;
  cluster->bounds = box_union(cluster->bounds, in_world(&spaces[space], local));
  cluster->scale = largest_scale(scene, batch, slots, cluster->space == SPACE_MIXED);
  cluster->alike = alike && cluster->space != SPACE_MIXED && !box_is_empty(local);
}

// Gives what measure_cluster would, from the positions alone.
static void measure_alike_cluster(const Scene *scene, Batch *batch, size_t index) {
  Cluster *cluster = &batch->clusters.items[index];
  Span slots = span_of(index, CLUSTER_SIZE, batch->members.count);
  // Four numbers at a time take one instruction. The last, which is red, is not used.
  vec4s low = glms_vec4_broadcast(INFINITY), high = glms_vec4_broadcast(-INFINITY);
  const NodeIndex *members = batch->members.items;
  size_t ahead = slots_ahead(batch, slots);
#pragma GCC unroll 4
  for (size_t slot = slots.first; slot < slots.end; slot++) {
    vec4s spot;
    __builtin_prefetch(&scene->spots.items[members[slot + ahead]]);
    memcpy(&spot, &scene->spots.items[members[slot]], sizeof spot);
    low = glms_vec4_minv(low, spot);
    high = glms_vec4_maxv(high, spot);
  }
  const Space *space = &scene->spaces.all.items[cluster->space];
  cluster->local = BOX_EMPTY;
  include_reach(&cluster->local, low.raw, high.raw, &cluster->reach);
  cluster->bounds = in_world(space, cluster->local);
  cluster->under_crowded = space->crowded;
  cluster->stale = false;
}

static void update_cluster(const Scene *scene, Batch *batch, size_t index, bool crowded_moved) {
  Cluster *cluster = &batch->clusters.items[index];
  bool mixed = cluster->space == SPACE_MIXED;
  if (cluster->stale && cluster->alike) {
    measure_alike_cluster(scene, batch, index);
  } else if (cluster->stale || (crowded_moved && mixed && cluster->under_crowded)) {
    measure_cluster(scene, batch, index);
  } else if (crowded_moved && !mixed) {
    const Space *space = &scene->spaces.all.items[cluster->space];
    if (space->placed_in == scene->spaces.round) cluster->bounds = in_world(space, cluster->local);
  }
}

static void update_region(const Scene *scene, Batch *batch, size_t index, bool crowded_moved) {
  Region *region = &batch->regions.items[index];
  Span clusters = span_of(index, REGION_CLUSTERS, batch->clusters.count);
  region->bounds = BOX_EMPTY;
  region->stale = false;
  for (size_t i = clusters.first; i < clusters.end; i++) {
    update_cluster(scene, batch, i, crowded_moved);
    const Cluster *cluster = &batch->clusters.items[i];
    region->bounds = box_union(region->bounds, cluster->bounds);
    region->space =
        i == clusters.first ? cluster->space : common_space(region->space, cluster->space);
  }
}

void batch_measure(const Scene *scene, Batch *batch, bool crowded_moved) {
  uint64_t geometry = batch->appearance.mesh->geometry->hash;
  for (size_t slot = 0; batch->measured != geometry && slot < batch->members.count;
       slot += CLUSTER_SIZE)
    batch_mark_bounds(batch, slot);
  batch->measured = geometry;
  if (!batch->stale && !crowded_moved) return;

  batch->bounds = BOX_EMPTY;
  batch->stale = false;
  for (size_t i = 0; i < batch->regions.count; i++) {
    const Region *region = &batch->regions.items[i];
    if (region->stale || (crowded_moved && region->space != 0))
      update_region(scene, batch, i, crowded_moved);
    batch->bounds = box_union(batch->bounds, region->bounds);
    batch->space = i == 0 ? region->space : common_space(batch->space, region->space);
  }
}
