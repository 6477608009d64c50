// The bounds of a batch's chunks and blocks. A node that turns counts at every angle, so turning
// never disturbs them.
#include "scene/batch.h"
#include "scene/scene.h"

static Box bounds_in_parent(const Scene *scene, NodeIndex node, const Geometry *geometry) {
  if (box_is_empty(geometry->bounds)) return BOX_EMPTY;
  Placement placement = batch_placement(scene, node);
  vec3s center = box_center(geometry->bounds), half = box_half_size(geometry->bounds);
  vec3s position, offset, reach;
  for (int i = 0; i < 3; i++) {
    vec3s row = glms_vec3(placement.rows[i]);
    position.raw[i] = placement.rows[i].w;
    offset.raw[i] = glms_vec3_dot(row, center);
    reach.raw[i] = glms_vec3_dot(glms_vec3_abs(row), half);
  }
  const Node *self = &scene->nodes.items[node];
  if (!self->turns || self->has_matrix) return box_around(glms_vec3_add(position, offset), reach);

  vec3s scale = glms_vec3_abs(scene->details.items[node].pose.scale);
  float radius =
      glm_min(geometry->radius * glms_vec3_max(scale), glms_vec3_norm(glms_vec3_mul(half, scale)));
  vec3s along = glms_vec3_scale(placement.axis, glms_vec3_dot(offset, placement.axis));
  radius += glms_vec3_distance(offset, along);
  return box_around(glms_vec3_add(position, along), glms_vec3_broadcast(radius));
}

static Box in_world(const Space *space, Box box) {
  return space->hidden ? BOX_EMPTY : box_transform(box, space->world);
}

static uint32_t common_space(uint32_t a, uint32_t b) { return a == b ? a : SPACE_MIXED; }

static void measure_chunk(const Scene *scene, Batch *batch, size_t index) {
  Chunk *chunk = &batch->chunks.items[index];
  const Node *nodes = scene->nodes.items;
  const Space *spaces = scene->spaces.all.items;
  Span slots = span_of(index, CHUNK_SIZE, batch->members.count);
  uint32_t space = nodes[nodes[batch->members.items[slots.first]].parent].space;
  *chunk = (Chunk){BOX_EMPTY, BOX_EMPTY, space, .stale = chunk->stale & ~STALE_BOUNDS};
  for (size_t slot = slots.first; slot < slots.end; slot++) {
    NodeIndex node = batch->members.items[slot];
    uint32_t own_space = nodes[nodes[node].parent].space;
    if (own_space != space) {
      chunk->bounds = box_union(chunk->bounds, in_world(&spaces[space], chunk->local));
      chunk->local = BOX_EMPTY;
      chunk->space = SPACE_MIXED;
      space = own_space;
    }
    chunk->under_wide |= spaces[space].wide;
    chunk->local =
        box_union(chunk->local, bounds_in_parent(scene, node, batch->look.mesh->geometry));
  }
  chunk->bounds = box_union(chunk->bounds, in_world(&spaces[space], chunk->local));
}

static void update_chunk(const Scene *scene, Batch *batch, size_t index, bool wide_moved) {
  Chunk *chunk = &batch->chunks.items[index];
  bool mixed = chunk->space == SPACE_MIXED;
  if (chunk->stale & STALE_BOUNDS || (wide_moved && mixed && chunk->under_wide)) {
    measure_chunk(scene, batch, index);
  } else if (wide_moved && !mixed) {
    const Space *space = &scene->spaces.all.items[chunk->space];
    if (space->placed_in == scene->spaces.round) chunk->bounds = in_world(space, chunk->local);
  }
}

static void update_block(const Scene *scene, Batch *batch, size_t index, bool wide_moved) {
  Block *block = &batch->blocks.items[index];
  Span chunks = span_of(index, BLOCK_CHUNKS, batch->chunks.count);
  block->bounds = BOX_EMPTY;
  block->stale &= ~STALE_BOUNDS;
  for (size_t i = chunks.first; i < chunks.end; i++) {
    update_chunk(scene, batch, i, wide_moved);
    const Chunk *chunk = &batch->chunks.items[i];
    block->bounds = box_union(block->bounds, chunk->bounds);
    block->space = i == chunks.first ? chunk->space : common_space(block->space, chunk->space);
  }
}

void batch_measure(const Scene *scene, Batch *batch, bool wide_moved) {
  uint64_t geometry = batch->look.mesh->geometry->hash;
  if (batch->measured != geometry) batch_mark_all(batch, STALE_BOUNDS);
  batch->measured = geometry;
  if (!(batch->stale & STALE_BOUNDS) && !wide_moved) return;

  batch->bounds = BOX_EMPTY;
  batch->stale &= ~STALE_BOUNDS;
  for (size_t i = 0; i < batch->blocks.count; i++) {
    const Block *block = &batch->blocks.items[i];
    if (block->stale & STALE_BOUNDS || (wide_moved && block->space != 0))
      update_block(scene, batch, i, wide_moved);
    batch->bounds = box_union(batch->bounds, block->bounds);
    batch->space = i == 0 ? block->space : common_space(batch->space, block->space);
  }
}
