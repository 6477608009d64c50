// Keeps the nodes of a cluster near each other, in whatever order the script made or moved them, by
// sorting them along a Z-order curve now and then. Only speed depends on it.
#include "math/z_order.h"
#include "scene/batch/batch.h"

// A sort key, from the top: the space if it is crowded, so that its clusters move as one; the place
// on the curve; the slot.
enum { SLOT_BITS = 64 - Z_ORDER_SORTED_BITS };
enum { FRAMES_BETWEEN_SORTS = 120 };
// To sort a batch costs about as much as for rays to look at each node this often.
enum { SORT_COST = 3 };

static uint64_t key_of(const Scene *scene, const Batch *batch, size_t slot) {
  NodeIndex node = batch->members.items[slot];
  const Node *self = &scene->nodes.items[node];
  uint32_t index = scene->nodes.items[self->parent].space;
  const Space *space = &scene->spaces.all.items[index];
  uint64_t key = space->crowded ? (uint64_t)index << Z_ORDER_BITS : 0;
  key |= z_order_place(matrix_point(space->world, node_origin(scene, node)), batch->bounds);
  return key << SLOT_BITS | slot;
}

static void reorder(Scene *scene, Batch *batch, uint64_t *keys, Motion *motions) {
  for (size_t slot = 0; slot < batch->members.count; slot++) {
    size_t old = keys[slot] % (1U << SLOT_BITS);
    motions[slot] = batch->motions.items[old];
    keys[slot] = batch->members.items[old];
  }
  for (size_t slot = 0; slot < batch->members.count; slot++) {
    batch->motions.items[slot] = motions[slot];
    batch->members.items[slot] = (NodeIndex)keys[slot];
    scene->nodes.items[keys[slot]].slot = (uint32_t)slot;
    if (slot % CLUSTER_SIZE > 0) continue;
    batch_mark_bounds(batch, slot);
    for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++)
      batch_mark_record(batch, slot, kind);
  }
  scene->rearrangements++;
  batch_measure(scene, batch, false);
}

static float extent_of(Box box) {
  return box_is_empty(box) ? 0 : 2 * glms_vec3_max(box_half_size(box));
}

static void sort(Scene *scene, Batch *batch) {
  size_t count = batch->members.count;
  uint64_t *keys = memory_resize(NULL, NULL, count * sizeof *keys);
  void *spare = memory_resize(NULL, NULL, count * sizeof(Motion));
  if (keys && spare) {
    for (size_t slot = 0; slot < count; slot++) keys[slot] = key_of(scene, batch, slot);
    z_order_sort(keys, spare, count);
    reorder(scene, batch, keys, spare);
  }
  memory_free(keys);
  memory_free(spare);
}

// The average cluster's share of the batch's extent.
static float spread_of(const Batch *batch) {
  double sum = 0;
  for (size_t i = 0; i < batch->clusters.count; i++)
    sum += extent_of(batch->clusters.items[i].bounds);
  return (float)(sum / (double)batch->clusters.count / extent_of(batch->bounds));
}

void batch_sort_if_scattered(Scene *scene, Batch *batch) {
  batch->ray_visits = 0;
  if (batch->clusters.count < 4 || batch->changes_since_sort < batch->members.count / 8 ||
      scene->frame_count < batch->next_sort || !(extent_of(batch->bounds) > 0))
    return;
  batch->changes_since_sort = 0;
  if (spread_of(batch) <= 2 * batch->spread) return;
  sort(scene, batch);
  batch->spread = glm_min(spread_of(batch), 0.25F);
  batch->next_sort = scene->frame_count + FRAMES_BETWEEN_SORTS;
}

void batch_sort_if_rays_pay(Scene *scene, Batch *batch) {
  if (batch->clusters.count < 4 || batch->changes_since_sort == 0 ||
      batch->ray_visits < SORT_COST * batch->members.count)
    return;
  batch->changes_since_sort = batch->ray_visits = 0;
  sort(scene, batch);
  batch->spread = glm_min(spread_of(batch), 0.25F);
}
