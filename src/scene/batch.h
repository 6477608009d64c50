// Nodes that look alike, kept together so that they are drawn, culled and picked in bulk. A batch
// is cut into chunks of neighbours, and those into blocks; each knows its bounds and what changed.
#pragma once

#include "scene/node.h"

enum { CHUNK_SIZE = 64, BLOCK_CHUNKS = 64, BLOCK_SIZE = CHUNK_SIZE * BLOCK_CHUNKS };
enum { SPACE_MIXED = INT32_MAX };

typedef struct {
  Mesh *mesh;
  Material *material;
  bool hidden;
  bool see_through; // by the node's own colour
} Look;

// The part of a node that scripts change most, as the vertex shader reads it. Angles are fractions
// of a turn that wrap at 2^32, so a spin stays exact however long the clock has run.
typedef struct {
  uint32_t phase; // at t = 0
  uint32_t rate;  // what each whole second adds
  float spin;     // turns a second, for the rest of the time
  uint8_t color[4];
} Motion;

// The rest of it: local matrix = T(position) · R(axis, angle) · basis.
typedef struct {
  vec4s rows[3]; // of the basis, each with a part of the position last
  vec3s axis;    // of unit length
  float space;   // the parent's
} Placement;

typedef enum {
  STALE_BOUNDS = 1,
  STALE_PLACEMENTS = 2, // this and the next are for the renderer to clear
  STALE_MOTIONS = 4,
  STALE_ALL = 7,
} Staleness;

typedef struct {
  Box bounds;      // in world space
  Box local;       // in `space`
  uint32_t space;  // that all its nodes are in, or SPACE_MIXED
  bool under_wide; // some of its nodes are in a wide space
  uint8_t stale;
} Chunk;

typedef struct {
  Box bounds;
  uint32_t space;
  uint8_t stale; // of any of its chunks
} Block;

struct Batch {
  Look look;   // holds a reference to the mesh and the material
  uint64_t id; // unique within the scene
  ARRAY(NodeIndex) members;
  ARRAY(Motion) motions; // one for each member
  ARRAY(Chunk) chunks;
  ARRAY(Block) blocks;
  Box bounds;
  uint32_t space;
  uint8_t stale;     // of any of its blocks
  uint64_t measured; // the hash of the geometry that the bounds are for
  size_t spinning;   // members
  size_t disorder;   // members that came or moved since the last sort
  size_t patience;   // how many times over they must do so before the next
};

// Moves `node` to the batch for `look`, or with no mesh out of any. A failure changes nothing.
bool batch_assign(Scene *scene, NodeIndex node, Look look, Error *error);

// Call after changing a node that is in a batch.
void batch_touch(Scene *scene, NodeIndex node, Staleness stale);
void batch_write_motion(Scene *scene, NodeIndex node);

void batch_mark(Batch *batch, size_t slot, Staleness stale);
Placement batch_placement(const Scene *scene, NodeIndex node);

static inline uint32_t batch_phase(double degrees) {
  double turns = degrees * (1.0 / 360);
  if (!(fabs(turns) < 0x1p30)) turns = fmod(turns, 1);
  return (uint32_t)(int64_t)(turns * 0x1p32);
}

// Destroys the batches that have no members.
void batches_prune(Scene *scene);
