#include "render/gpu/instances.h"

#include "scene/batch/batch.h"
#include "scene/node/matrices.h"

// How many records are gathered for one write.
enum { WRITE_CLUSTERS = 16, WRITE_SIZE = WRITE_CLUSTERS * CLUSTER_SIZE };

static const size_t RECORD_SIZES[RECORD_KIND_COUNT] = {sizeof(Placement), sizeof(Motion),
                                                       sizeof(Basis)};

static void clear(void *entry) {
  Records *records = entry;
  for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++) {
    data_texture_free(&records->textures[kind]);
    array_free(&records->versions[kind]);
  }
}

void instances_free(Instances *instances) {
  gpu_cache_free(&instances->batches);
  clear(&instances->stream);
  data_texture_free(&instances->spaces);
  array_free(&instances->streamed_placements);
  array_free(&instances->streamed_motions);
  array_free(&instances->streamed_bases);
}

static void upload(Instances *instances, const DataTexture *texture, Span span, const void *records,
                   size_t record_size) {
  size_t size = (span.end - span.first) * record_size;
  data_texture_write(texture, span.first * record_size, records, size);
  instances->uploaded_bytes += size;
}

bool instances_begin_frame(Instances *instances, const Scene *scene, Error *error) {
  instances->uploaded_bytes = 0;
  for (size_t i = 0; i < scene->batches.count; i++)
    gpu_cache_mark(&instances->batches, scene->batches.items[i]->id);
  gpu_cache_sweep(&instances->batches);

  const Spaces *spaces = &scene->spaces;
  DataTexture *texture = &instances->spaces;
  size_t capacity = texture->capacity;
  if (!data_texture_reserve(texture, instances->driver, spaces->all.count * sizeof(mat4s), error))
    return false;
  Span changed = {spaces->changed_from, spaces->changed_to};
  if (instances->spaces_round == spaces->round) changed.end = 0;
  if (instances->spaces_round < spaces->changed_since || texture->capacity != capacity)
    changed = (Span){0, spaces->all.count};
  instances->spaces_round = spaces->round;
  mat4s worlds[WRITE_SIZE];
  for (size_t first = changed.first; first < changed.end; first += WRITE_SIZE) {
    Span span = {first, first + WRITE_SIZE < changed.end ? first + WRITE_SIZE : changed.end};
    for (size_t i = first; i < span.end; i++) worlds[i - first] = spaces->all.items[i].world;
    upload(instances, texture, span, worlds, sizeof *worlds);
  }
  return true;
}

static void upload_slots(Instances *instances, const Scene *scene, const Batch *batch,
                         const Records *records, RecordKind kind, Span slots) {
  union {
    Placement placements[WRITE_SIZE];
    Basis bases[WRITE_SIZE];
  } made;
  if (kind == RECORD_PLACEMENT) batch_placements(scene, batch, slots, made.placements);
  for (size_t slot = slots.first; kind == RECORD_BASIS && slot < slots.end; slot++)
    made.bases[slot - slots.first] = batch_basis(scene, batch->members.items[slot]);
  const void *motions = &batch->motions.items[slots.first];
  upload(instances, &records->textures[kind], slots, kind == RECORD_MOTION ? motions : &made,
         RECORD_SIZES[kind]);
}

static bool update_records(Instances *instances, const Scene *scene, const Batch *batch,
                           Records *records, RecordKind kind, Span clusters, Error *error) {
  DataTexture *texture = &records->textures[kind];
  size_t capacity = texture->capacity, size = batch->members.count * RECORD_SIZES[kind];
  if (!data_texture_reserve(texture, instances->driver, size, error)) return false;
  if (texture->capacity != capacity) records->versions[kind].count = 0;
  while (records->versions[kind].count < batch->clusters.count)
    if (!array_push(NULL, &records->versions[kind], 0)) return budget_exceeded(NULL, error);

  uint64_t *uploaded = records->versions[kind].items;
  for (size_t at = clusters.first; at < clusters.end;) {
    Span run = {at, at};
    for (; run.end < clusters.end && run.end - at < WRITE_CLUSTERS; run.end++) {
      uint64_t version = batch->clusters.items[run.end].versions[kind];
      if (uploaded[run.end] == version) break;
      uploaded[run.end] = version;
    }
    if (run.end > at) upload_slots(instances, scene, batch, records, kind, batch_slots(batch, run));
    at = run.end > at ? run.end : at + 1;
  }
  return true;
}

const Records *instances_of_batch(Instances *instances, const Scene *scene, const Batch *batch,
                                  Span clusters, Error *error) {
  Records *records = gpu_cache_entry(&instances->batches, batch->id, sizeof *records, clear);
  bool done = records || budget_exceeded(NULL, error);
  for (RecordKind kind = 0; kind < RECORD_KIND_COUNT && records && done; kind++)
    done = update_records(instances, scene, batch, records, kind, clusters, error);
  return done ? records : NULL;
}

static bool stream(Instances *instances, vec3s position, Color color, Basis basis, Motion motion) {
  Placement placement = {.position = position};
  color_to_bytes(color, placement.color);
  size_t count = instances->streamed_motions.count + 1;
  return array_reserve(NULL, &instances->streamed_motions, count) &&
         array_reserve(NULL, &instances->streamed_bases, count) &&
         array_push(NULL, &instances->streamed_placements, placement) &&
         array_push(NULL, &instances->streamed_bases, basis) &&
         array_push(NULL, &instances->streamed_motions, motion);
}

// As a still child of the root, since a hidden parent's space has no matrix.
static bool stream_in_world(Instances *instances, const Scene *scene, NodeIndex node, Color color) {
  mat4s world = node_world_matrix(scene, node);
  Basis own = batch_basis(scene, node);
  // The length of the axis is a rounded cube's radius.
  float radius = vector_length(VEC3(own.rows[0].w, own.rows[1].w, own.rows[2].w));
  NodeIndex parent = scene->nodes.items[node].parent;
  if (!scene->nodes.items[node].batch->appearance.mesh->geometry->rounded)
    radius = 1;
  else if (parent)
    radius *= matrix_largest_stretch(node_world_matrix(scene, parent));
  vec3s position = glms_vec3(world.col[3]);
  world.col[3] = VEC4(0, radius, 0, 1);
  mat4s rows = glms_mat4_transpose(world);
  return stream(instances, position, color, (Basis){{rows.col[0], rows.col[1], rows.col[2]}},
                (Motion){0});
}

bool instances_stream(Instances *instances, const Scene *scene, NodeIndex node, Color color) {
  if (scene->only) return stream_in_world(instances, scene, node, color);
  const Node *self = &scene->nodes.items[node];
  return stream(instances, node_origin(scene, node), color, batch_basis(scene, node),
                self->batch->motions.items[self->slot]);
}

bool instances_flush_stream(Instances *instances, Error *error) {
  const void *data[] = {instances->streamed_placements.items, instances->streamed_motions.items,
                        instances->streamed_bases.items};
  size_t count = instances->streamed_motions.count;
  instances->streamed_placements.count = instances->streamed_motions.count = 0;
  instances->streamed_bases.count = 0;
  for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++) {
    DataTexture *texture = &instances->stream.textures[kind];
    if (!data_texture_reserve(texture, instances->driver, (count ? count : 1) * RECORD_SIZES[kind],
                              error))
      return false;
    upload(instances, texture, (Span){0, count}, data[kind], RECORD_SIZES[kind]);
  }
  return true;
}
