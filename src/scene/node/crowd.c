#include "scene/node/crowd.h"

#include "scene/batch/batch.h"
#include "scene/node/hierarchy.h"

// `recent` has the place, plus 1, of the part that last had such a cluster.
static bool add_to_parts(Crowd *crowd, Budget *budget, size_t first, const Node *node,
                         size_t recent[LANE_BLOCK]) {
  size_t cluster = node->slot / CLUSTER_SIZE;
  size_t *place = &recent[(cluster + (uintptr_t)node->batch / 16) % LANE_BLOCK];
  if (*place > first) {
    CrowdPart *part = &crowd->parts.items[*place - 1];
    bool is_same = part->batch == node->batch && part->slot / CLUSTER_SIZE == cluster;
    part->count += is_same;
    if (is_same) return true;
  }
  *place = crowd->parts.count + 1;
  return array_push(budget, &crowd->parts, (CrowdPart){node->batch, node->slot, 1});
}

// Takes children from `*next` on.
static bool add_block(Crowd *crowd, const Scene *scene, NodeIndex *next, size_t *recent) {
  NodeIndex *nodes = crowd->nodes.items + crowd->blocks.count * LANE_BLOCK;
  CrowdBlock block = {.nodes = nodes, .parts.first = crowd->parts.count};
  for (; *next && block.count < LANE_BLOCK; *next = scene->nodes.items[*next].next) {
    const Node *node = &scene->nodes.items[*next];
    nodes[block.count++] = *next;
    block.has_holders |= node->space || !node->batch;
    block.has_special |= node->has_matrix || node->kind == NODE_LIGHT || kind_is_flat(node->kind);
    if (!node->batch) continue;
    block.has_see_through |= node->batch->appearance.see_through;
    if (!add_to_parts(crowd, scene->budget, block.parts.first, node, recent)) return false;
  }
  for (size_t i = block.count; i < whole_groups(block.count); i++) nodes[i] = nodes[i - 1];
  block.parts.end = crowd->parts.count;
  return array_push(scene->budget, &crowd->blocks, block);
}

bool crowd_gather(Crowd *crowd, const Scene *scene, NodeIndex parent) {
  if (crowd->rearrangements == scene->rearrangements) return true;
  size_t count = node_child_count(scene, parent), recent[LANE_BLOCK] = {0};
  crowd->count = crowd->blocks.count = crowd->parts.count = 0;
  if (!array_reserve(scene->budget, &crowd->nodes, whole_groups(count))) return false;
  for (NodeIndex next = node_first_child(scene, parent); next;)
    if (!add_block(crowd, scene, &next, recent)) return false;
  crowd->count = count;
  crowd->rearrangements = scene->rearrangements;
  return true;
}

void crowd_free(Crowd *crowd) {
  array_free(&crowd->nodes);
  array_free(&crowd->blocks);
  array_free(&crowd->parts);
  *crowd = (Crowd){0};
}

// Where a node has one of its floats.
typedef struct {
  char *first;
  size_t stride;
} Floats;

static Floats floats_of(const Scene *scene, Trait trait) {
  NodeSpot *spot = scene->spots.items;
  NodeDetail *detail = scene->details.items;
  vec3s *vectors[] = {&spot->position, &detail->rotation, &detail->scale, &spot->rgb};
  if (trait == TRAIT_ALPHA) return (Floats){(char *)&detail->alpha, sizeof *detail};
  return (Floats){(char *)&vectors[trait / 3]->raw[trait % 3],
                  1U << trait & TRAITS_SHAPE ? sizeof *detail : sizeof *spot};
}

static float *float_of(Floats floats, NodeIndex node) {
  return (float *)(floats.first + node * floats.stride);
}

static double number_of(const Node *node, Trait trait) {
  switch (trait) {
  case TRAIT_ANGLE: return node->angle;
  case TRAIT_VISIBLE: return !node->hidden;
  case TRAIT_SPIN: return node->spin;
  default: return (double)(int64_t)node->id;
  }
}

void crowd_prefetch(const Scene *scene, const CrowdBlock *block) {
  for (size_t i = 0; i < block->count; i += 2)
    __builtin_prefetch(&scene->spots.items[block->nodes[i]], 1);
}

void crowd_load(const Scene *scene, const CrowdBlock *block, Trait trait, double *lanes) {
  size_t count = whole_groups(block->count);
  if (trait > TRAIT_ALPHA) {
    for (size_t i = 0; i < count; i++)
      lanes[i] = number_of(&scene->nodes.items[block->nodes[i]], trait);
    return;
  }
  Floats floats = floats_of(scene, trait);
#pragma GCC unroll 8
  for (size_t i = 0; i < count; i++) lanes[i] = *float_of(floats, block->nodes[i]);
}

// These say whether anything changed.

static bool store_floats(Floats floats, const CrowdBlock *block, Column column) {
  const NodeIndex *nodes = block->nodes;
  size_t count = block->count, same = 0;
  while (same < count && *float_of(floats, nodes[same]) == (float)column_at(column, same)) same++;
#pragma GCC unroll 8
  for (size_t i = same; i < count; i++) *float_of(floats, nodes[i]) = (float)column_at(column, i);
  return same < count;
}

static bool store_angles(Scene *scene, const CrowdBlock *block, Column angles) {
  bool changed = false;
  for (size_t i = 0; i < block->count; i++) {
    Node *node = &scene->nodes.items[block->nodes[i]];
    if (node->angle == column_at(angles, i)) continue;
    node->angle = column_at(angles, i);
    node->batch->motions.items[node->slot].phase = batch_phase(node->angle);
    changed = true;
  }
  return changed;
}

// Each of the next three finds a change that takes a node to another batch, or widens its bounds.

static bool changes_opacity(const Scene *scene, const CrowdBlock *block, Column alphas) {
  if (!block->has_see_through && !alphas.spread) return (float)column_at(alphas, 0) < 1;
  for (size_t i = 0; i < block->count; i++)
    if (((float)column_at(alphas, i) < 1) != (scene->details.items[block->nodes[i]].alpha < 1))
      return true;
  return false;
}

static bool changes_visible(const Scene *scene, const CrowdBlock *block, Column visible) {
  for (size_t i = 0; i < block->count; i++)
    if ((column_at(visible, i) != 0) == scene->nodes.items[block->nodes[i]].hidden) return true;
  return false;
}

static bool starts_turning(const Scene *scene, const CrowdBlock *block, Column angles) {
  for (size_t i = 0; i < block->count; i++) {
    const Node *node = &scene->nodes.items[block->nodes[i]];
    if (!node->turns && node->angle != column_at(angles, i)) return true;
  }
  return false;
}

Traits crowd_beyond_rows(const Scene *scene, const CrowdBlock *block, Traits given,
                         const Column columns[TRAIT_COUNT]) {
  if (block->has_holders) return given;
  Traits beyond = 0;
  if (given >> TRAIT_ALPHA & 1 && changes_opacity(scene, block, columns[TRAIT_ALPHA]))
    beyond |= TRAITS_COLOR;
  if (given >> TRAIT_VISIBLE & 1 && changes_visible(scene, block, columns[TRAIT_VISIBLE]))
    beyond |= 1U << TRAIT_VISIBLE;
  if (given >> TRAIT_ANGLE & 1 && starts_turning(scene, block, columns[TRAIT_ANGLE]))
    beyond |= 1U << TRAIT_ANGLE;
  return beyond;
}

void crowd_store(Scene *scene, CrowdBlock *block, Traits given, const Column columns[TRAIT_COUNT]) {
  if (!block->has_see_through) given &= ~(1U << TRAIT_ALPHA); // which is 1, and stays so
  for (Trait each = 0; each <= TRAIT_ALPHA; each++)
    if (given >> each & 1 && store_floats(floats_of(scene, each), block, columns[each]))
      block->changed |= 1U << each;
  if (given >> TRAIT_ANGLE & 1 && store_angles(scene, block, columns[TRAIT_ANGLE]))
    block->changed |= 1U << TRAIT_ANGLE;
}

static void announce_part(CrowdPart part, Traits changed) {
  if (changed & TRAITS_POSITION) batch_moved(part.batch, part.slot);
  if (changed & TRAITS_POSITION) part.batch->changes_since_sort += part.count - 1;
  if (changed & TRAITS_SHAPE) batch_reshaped(part.batch, part.slot);
  if (changed >> TRAIT_ANGLE & 1) batch_mark_record(part.batch, part.slot, RECORD_MOTION);
  if (!(changed & TRAITS_COLOR)) return;
  batch_mark_record(part.batch, part.slot, RECORD_PLACEMENT);
  part.batch->has_colors = true;
}

void crowd_announce(Crowd *crowd, Scene *scene, Span blocks) {
  Traits any = 0;
  for (size_t i = blocks.first; i < blocks.end; i++) {
    CrowdBlock *block = &crowd->blocks.items[i];
    for (size_t part = block->parts.first; block->changed && part < block->parts.end; part++)
      announce_part(crowd->parts.items[part], block->changed);
    any |= block->changed;
    block->changed = 0;
  }
  // Whatever a parent has saved of its children's extent includes the first.
  if (any) scene_node_changed(scene, crowd->nodes.items[0]);
  if (any & TRAITS_POSE)
    scene_node_changed(scene, scene->nodes.items[crowd->nodes.items[0]].parent);
}
