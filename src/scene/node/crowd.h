// A parent's children in blocks, whose numbers are read and written a column at a time. Different
// threads may load and store different blocks, while nothing else touches the scene.
#pragma once

#include "math/column.h"
#include "scene/data/scene.h"

typedef enum {
  TRAIT_POSITION, // and the next two, as for the other vectors
  TRAIT_ROTATION = TRAIT_POSITION + 3,
  TRAIT_SCALE = TRAIT_ROTATION + 3,
  TRAIT_RGB = TRAIT_SCALE + 3,
  TRAIT_ALPHA = TRAIT_RGB + 3,
  TRAIT_ANGLE,   // at t = 0
  TRAIT_VISIBLE, // 0 or 1
  TRAIT_SPIN,    // this and the next are only read
  TRAIT_ID,
  TRAIT_COUNT
} Trait;

// A bit for each.
typedef unsigned Traits;

enum {
  TRAITS_POSITION = 7 << TRAIT_POSITION,
  TRAITS_SHAPE = 7 << TRAIT_ROTATION | 7 << TRAIT_SCALE,
  TRAITS_COLOR = 15 << TRAIT_RGB,
  TRAITS_POSE = TRAITS_POSITION | TRAITS_SHAPE | 1 << TRAIT_ANGLE,
};

// Some of a block's nodes, which lie in one cluster.
typedef struct {
  Batch *batch;
  uint32_t slot, count;
} CrowdPart;

typedef struct {
  const NodeIndex *nodes; // the last is repeated, up to a whole group
  size_t count;
  Span parts;
  bool has_holders;     // some have children, or no mesh
  bool has_see_through; // by their own colour
  bool has_special;     // a light, a label or a matrix, where a pose means something else
  Traits changed;       // by crowd_store, and not yet announced
} CrowdBlock;

// A zeroed one is empty.
typedef struct {
  size_t count;
  NodeList nodes;
  ARRAY(CrowdBlock) blocks;
  ARRAY(CrowdPart) parts;
  uint64_t rearrangements; // of the scene, when it was gathered
} Crowd;

// Costs nothing unless the scene was rearranged. A crowd always has the same parent. False if
// memory runs out.
bool crowd_gather(Crowd *crowd, const Scene *scene, NodeIndex parent);
void crowd_free(Crowd *crowd);

// Has the processor fetch the positions and colours of a block that is soon to be used.
void crowd_prefetch(const Scene *scene, const CrowdBlock *block);

// Fills whole groups of lanes.
void crowd_load(const Scene *scene, const CrowdBlock *block, Trait trait, double *lanes);

// Those of the `given` traits whose new values would reach beyond the nodes' own rows, and so
// need the functions for one node.
Traits crowd_beyond_rows(const Scene *scene, const CrowdBlock *block, Traits given,
                         const Column columns[TRAIT_COUNT]);
// Sets any others, to values that are in range.
void crowd_store(Scene *scene, CrowdBlock *block, Traits given, const Column columns[TRAIT_COUNT]);

// Tells the scene what was stored in these blocks. Call it before anything else uses the scene.
void crowd_announce(Crowd *crowd, Scene *scene, Span blocks);
