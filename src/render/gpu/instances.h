// The records of nodes on the GPU. A large batch has textures of its own, in which a cluster is
// written again only when it has changed and is in view. Other nodes go through one stream, pass by
// pass.
#pragma once

#include "render/gpu/cache.h"
#include "render/gpu/data_texture.h"
#include "scene/data/scene.h"

typedef struct {
  Cached cached;
  DataTexture textures[RECORD_KIND_COUNT];
  ARRAY(uint64_t) versions[RECORD_KIND_COUNT]; // of each cluster, as it was uploaded
} Records;

// Set `driver`, and zero the rest.
typedef struct {
  const Driver *driver;
  GpuCache batches; // Records by the batch's id
  Records stream;
  ARRAY(Placement) streamed_placements;
  ARRAY(Motion) streamed_motions;
  ARRAY(Basis) streamed_bases;
  DataTexture spaces;
  uint64_t spaces_round; // as they were uploaded
  size_t uploaded_bytes;
} Instances;

void instances_free(Instances *instances);

// Uploads the spaces that changed, and frees the records of batches that are gone.
bool instances_begin_frame(Instances *instances, const Scene *scene, Error *error);

// The batch's own records, with these clusters up to date.
const Records *instances_of_batch(Instances *instances, const Scene *scene, const Batch *batch,
                                  Span clusters, Error *error);

// Adds a node to the stream in this colour, at index `streamed_motions.count`. False if memory
// runs out.
bool instances_stream(Instances *instances, const Scene *scene, NodeIndex node, Color color);
// Uploads the stream and starts the next.
bool instances_flush_stream(Instances *instances, Error *error);
