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
  NodeList members;
  ARRAY(Motion) motions; // one for each member
  ARRAY(Chunk) chunks;
  ARRAY(Block) blocks;
  Box bounds;
  uint32_t space;
  uint8_t stale;      // of any of its blocks
  uint64_t measured;  // the hash of the geometry that the bounds are for
  bool has_colors;    // some member has had a colour of its own
  size_t spinning;    // members
  size_t disorder;    // members that came, went or moved since the order was last judged
  float spread;       // how large the chunks were after the last sort
  uint64_t next_sort; // no sooner than this frame
};

// From `first` up to, but without, `end`.
typedef struct {
  size_t first, end;
} Span;

// The slots of a chunk, or the chunks of a block: group `index`, when `count` things are in groups
// of `size`.
static inline Span span_of(size_t index, size_t size, size_t count) {
  size_t end = (index + 1) * size;
  return (Span){index * size, end < count ? end : count};
}

static inline Span batch_slots(const Batch *batch, Span chunks) {
  size_t end = chunks.end * CHUNK_SIZE;
  return (Span){chunks.first * CHUNK_SIZE, end < batch->members.count ? end : batch->members.count};
}

static inline void batch_mark(Batch *batch, size_t slot, unsigned stale) {
  batch->chunks.items[slot / CHUNK_SIZE].stale |= stale;
  batch->blocks.items[slot / BLOCK_SIZE].stale |= stale;
  batch->stale |= stale;
}

static inline void batch_moved(Batch *batch, size_t slot) {
  batch_mark(batch, slot, STALE_BOUNDS | STALE_PLACEMENTS);
  batch->disorder++;
}

static inline uint32_t batch_phase(double degrees) {
  double turns = degrees * (1.0 / 360);
  if (!(fabs(turns) < 0x1p30)) turns = isfinite(turns) ? fmod(turns, 1) : 0;
  return (uint32_t)(int64_t)(turns * 0x1p32 + copysign(0.5, turns));
}

// The script's own vertex shader may draw anywhere, whatever the bounds say.
static inline bool batch_is_unbounded(const Batch *batch) {
  const Shader *shader = batch->look.material->shader;
  return shader && shader->description.stages[STAGE_VERTEX].text;
}

bool look_is_two_sided(const Scene *scene, Look look);

// Moves `node` to the batch for `look`, which has a mesh. A failure changes nothing.
bool batch_join(Scene *scene, NodeIndex node, Look look, Error *error);
// Does nothing if the node is in none.
void batch_leave(Scene *scene, NodeIndex node);

// Call after changing the angle or spin, or the colour, of a node that is in a batch.
void batch_write_motion(const Node *self);
void batch_write_color(const Node *self, Color color);
void batch_mark_all(Batch *batch, Staleness stale);

Placement batch_placement(const Scene *scene, NodeIndex node);

// Brings the bounds up to date once the spaces are. Hidden batches have no need of it.
void batch_measure(const Scene *scene, Batch *batch, bool wide_moved);

// Sorts a measured batch by place, if its chunks have grown large enough to make that worthwhile.
void batch_tidy(Scene *scene, Batch *batch);

// Takes it out of the scene's map, but not its list.
void batch_destroy(Scene *scene, Batch *batch);
