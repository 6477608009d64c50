// Nodes that look alike, kept together so that they are drawn, culled and picked in bulk. A batch
// is cut into clusters of neighbours, and those are grouped in regions; each knows its bounds.
#pragma once

#include "scene/data/node.h"
#include "scene/geometry/mesh.h"

enum { CLUSTER_SIZE = 64, REGION_CLUSTERS = 64, REGION_SIZE = CLUSTER_SIZE * REGION_CLUSTERS };
enum { SPACE_MIXED = INT32_MAX };

typedef struct {
  Mesh *mesh;
  Material *material;
  bool hidden;
  bool see_through; // by the node's own colour
} Appearance;

// A node as the vertex shader reads it: local matrix = T(position) · R(axis, angle) · basis. It has
// three records, so that a change uploads only the one that it is in.
typedef enum { RECORD_PLACEMENT, RECORD_MOTION, RECORD_BASIS, RECORD_KIND_COUNT } RecordKind;

typedef struct {
  vec3s position;
  uint8_t color[4];
} Placement;

// Angles are fractions of a turn that wrap at 2^32, so a spin stays exact however long the clock
// has run.
typedef struct {
  uint32_t phase; // at t = 0
  uint32_t rate;  // what each whole second adds
  float spin;     // turns a second, for the rest of the time
  uint32_t space; // the parent's
} Motion;

typedef struct {
  vec4s rows[3]; // each with a part of the axis last, whose length is 1 or a cube's `round`
} Basis;

// A node's box in its parent's axes, as seen from its own position.
typedef struct {
  vec3s offset, half_size;
} Reach;

typedef struct {
  Box bounds;         // in world space
  Box local;          // in `space`
  Reach reach;        // of each of its nodes, if they are alike
  uint32_t space;     // that all its nodes are in, or SPACE_MIXED
  float scale;        // the largest of its round nodes or edges, in `space` or else the world
  float half_size;    // the longest of its nodes' reaches
  bool under_crowded; // some of its nodes are in a crowded space
  bool stale;         // the bounds are
  bool alike;         // its nodes' boxes are known to differ only by their positions
  // Each is new after any change to its nodes' records of that kind, and is never 0.
  uint64_t versions[RECORD_KIND_COUNT];
} Cluster;

typedef struct {
  Box bounds;
  uint32_t space;
  bool stale; // some cluster is
} Region;

// The batches by place, for rays. It is built only once a frame's rays have paid for it.
typedef struct {
  BoxTree boxes;     // of the scene's first batches, as they were
  Batch *changed;    // those of them that have changed since
  size_t visits;     // by this frame's rays, to those and to later batches
  uint64_t reshapes; // of the scene's meshes, when it was built
} BatchTree;

struct Batch {
  Appearance appearance; // holds a reference to the mesh and the material
  uint64_t id;           // unique within the scene
  NodeList members;
  ARRAY(Motion) motions; // one for each member
  ARRAY(Cluster) clusters;
  ARRAY(Region) regions;
  Box bounds;
  uint32_t space;
  bool stale; // some region is
  uint64_t last_version;
  uint64_t measured;         // the hash of the geometry that the bounds are for
  bool has_colors;           // some member has had a colour of its own
  bool has_matrices;         // or a matrix
  size_t spinning;           // members
  size_t changes_since_sort; // members that came, went or moved since the order was last judged
  float spread;              // how large the clusters were after the last sort
  size_t ray_visits;         // to its nodes, in this frame
  BatchTree *in_tree;        // NULL unless the scene's tree has its present bounds
  Batch *next_changed;
  uint64_t next_sort; // no sooner than this frame
};

// From `first` up to, but without, `end`.
typedef struct {
  size_t first, end;
} Span;

// The slots of a cluster, or the clusters of a region: group `index`, when `count` things are in
// groups of `size`.
static inline Span span_of(size_t index, size_t size, size_t count) {
  size_t end = (index + 1) * size;
  return (Span){index * size, end < count ? end : count};
}

static inline Span batch_slots(const Batch *batch, Span clusters) {
  size_t end = clusters.end * CLUSTER_SIZE;
  return (Span){clusters.first * CLUSTER_SIZE,
                end < batch->members.count ? end : batch->members.count};
}
