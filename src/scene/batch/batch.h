// Keeps a scene's batches in step with its nodes.
#pragma once

#include "scene/data/scene.h"

// For a change of nothing but positions.
static inline void batch_mark_positions(Batch *batch, size_t slot) {
  batch->clusters.items[slot / CLUSTER_SIZE].stale = true;
  batch->regions.items[slot / REGION_SIZE].stale = true;
  batch->stale = true;
  if (!batch->in_tree) return;
  batch->next_changed = batch->in_tree->changed;
  batch->in_tree->changed = batch;
  batch->in_tree = NULL;
}

static inline void batch_mark_bounds(Batch *batch, size_t slot) {
  batch->clusters.items[slot / CLUSTER_SIZE].alike = false;
  batch_mark_positions(batch, slot);
}

static inline void batch_mark_record(Batch *batch, size_t slot, RecordKind kind) {
  batch->clusters.items[slot / CLUSTER_SIZE].versions[kind] = ++batch->last_version;
}

// The node has another position.
static inline void batch_moved(Batch *batch, size_t slot) {
  batch_mark_positions(batch, slot);
  batch_mark_record(batch, slot, RECORD_PLACEMENT);
  batch->changes_since_sort++;
}

// The node has another rotation, axis or scale.
static inline void batch_reshaped(Batch *batch, size_t slot) {
  batch_mark_bounds(batch, slot);
  batch_mark_record(batch, slot, RECORD_BASIS);
}

// The slot has another node, or may differ in anything.
static inline void batch_replaced(Batch *batch, size_t slot) {
  batch_moved(batch, slot);
  batch_reshaped(batch, slot);
  batch_mark_record(batch, slot, RECORD_MOTION);
}

static inline uint32_t batch_phase(double degrees) {
  double turns = degrees * (1.0 / 360);
  if (!(fabs(turns) < 0x1p30)) turns = isfinite(turns) ? fmod(turns, 1) : 0;
  return (uint32_t)(int64_t)(turns * 0x1p32 + copysign(0.5, turns));
}

// The script's own vertex shader may draw anywhere, whatever the bounds say.
static inline bool batch_is_unbounded(const Batch *batch) {
  const Shader *shader = batch->appearance.material->shader;
  return shader && shader->description.stages[STAGE_VERTEX].text;
}

// Its vertices are moved, so that it may lie outside its bounds, but it is drawn like any other.
static inline bool batch_is_displaced(const Batch *batch) {
  return shader_displaces(batch->appearance.material->shader);
}

// The box that shadows are to fall in. It allows a displaced surface half its size again.
static inline Box batch_lit_box(const Batch *batch, Box bounds) {
  if (!batch_is_displaced(batch) || box_is_empty(bounds)) return bounds;
  vec3s half = box_half_size(bounds);
  return box_around(box_center(bounds), glms_vec3_adds(half, glms_vec3_max(half) / 2));
}

// Whether the back of its triangles shows.
bool appearance_is_two_sided(const Scene *scene, Appearance appearance);

// Moves `node` to the batch for `appearance`, which has a mesh. A failure changes nothing.
bool batch_join(Scene *scene, NodeIndex node, Appearance appearance, Error *error);
// Does nothing if the node is in none.
void batch_leave(Scene *scene, NodeIndex node);

// Call after changing the angle, spin or parent, or the colour, of a node that is in a batch.
void batch_write_motion(const Scene *scene, const Node *self);
void batch_recolored(const Node *self, Color color);

Basis batch_basis(const Scene *scene, NodeIndex node);
// Writes the records of these slots, which are of one kind.
void batch_placements(const Scene *scene, const Batch *batch, Span slots, Placement *placements);

// Brings the bounds up to date once the spaces are. Hidden batches have no need of it.
void batch_measure(const Scene *scene, Batch *batch, bool crowded_moved);

// Sorts a measured batch by place, if its clusters have grown large enough for that to pay.
void batch_sort_if_scattered(Scene *scene, Batch *batch);
// The same within a frame, once its rays have cost more than a sort does.
void batch_sort_if_rays_pay(Scene *scene, Batch *batch);

// Takes it out of the scene's map, but not its list.
void batch_destroy(Scene *scene, Batch *batch);
