// The bounds of a batch's clusters and regions, by which culling and picking skip them.
// A node that turns counts at every angle, so turning never disturbs the bounds.
#include <string.h>

#include "scene/batch/batch.h"

enum { PREFETCH_SLOTS = 2 * CLUSTER_SIZE };

static Reach reach_of(const Scene *scene, NodeIndex node, const Geometry *geometry) {
  Basis basis = batch_basis(scene, node);
  vec3s center = box_center(geometry->bounds), half = box_half_size(geometry->bounds), axis;
  Reach reach;
  for (int i = 0; i < 3; i++) {
    vec3s row = glms_vec3(basis.rows[i]);
    axis.raw[i] = basis.rows[i].w;
    reach.offset.raw[i] = glms_vec3_dot(row, center);
    reach.half_size.raw[i] = glms_vec3_dot(glms_vec3_abs(row), half);
  }
  const Node *self = &scene->nodes.items[node];
  if (!self->turns || self->has_matrix) return reach;

  vec3s scale = glms_vec3_abs(scene->details.items[node].scale);
  float radius =
      glm_min(geometry->radius * glms_vec3_max(scale), glms_vec3_norm(glms_vec3_mul(half, scale)));
  vec3s along = glms_vec3_scale(axis, glms_vec3_dot(reach.offset, axis));
  return (Reach){along, glms_vec3_broadcast(radius + glms_vec3_distance(reach.offset, along))};
}

// Around nodes of this reach, whose positions lie in that box.
static Box box_reached(Box positions, Reach reach) {
  return (Box){glms_vec3_sub(glms_vec3_add(positions.min, reach.offset), reach.half_size),
               glms_vec3_add(glms_vec3_add(positions.max, reach.offset), reach.half_size)};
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
  Reach reach = reach_of(scene, members[slots.first], geometry);
  cluster->space = space;
  cluster->under_crowded = cluster->stale = false;
  for (size_t slot = slots.first; slot < slots.end; slot++) {
    if (batch->motions.items[slot].space != space) {
      cluster->bounds = box_union(cluster->bounds, in_world(&spaces[space], local));
      local = BOX_EMPTY;
      cluster->space = SPACE_MIXED;
      space = batch->motions.items[slot].space;
    }
    cluster->under_crowded |= spaces[space].crowded;
    if (slot > slots.first && !have_same_reach(scene, members[slot], members[slot - 1])) {
      reach = reach_of(scene, members[slot], geometry);
      alike = false;
    }
    vec3s origin = node_origin(scene, members[slot]);
    if (!box_is_empty(geometry->bounds))
      local = box_union(local, box_reached((Box){origin, origin}, reach));
  }
  cluster->local = local;
  cluster->reach = reach;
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
  // The rows are in no order that the processor would foresee, so later ones are asked for now.
  size_t ahead = slots.end + PREFETCH_SLOTS <= batch->members.count ? PREFETCH_SLOTS : 0;
#pragma GCC unroll 4
  for (size_t slot = slots.first; slot < slots.end; slot++) {
    vec4s spot;
    __builtin_prefetch(&scene->spots.items[members[slot + ahead]]);
    memcpy(&spot, &scene->spots.items[members[slot]], sizeof spot);
    low = glms_vec4_minv(low, spot);
    high = glms_vec4_maxv(high, spot);
  }
  const Space *space = &scene->spaces.all.items[cluster->space];
  cluster->local = box_reached((Box){glms_vec3(low), glms_vec3(high)}, cluster->reach);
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
