// The order of the nodes that cannot be left to the depth buffer.
#pragma once

#include "scene/data/scene.h"

// In the order in which they are drawn.
// The solid nodes come after the first.
typedef enum {
  TIER_BACKDROP,
  TIER_STENCIL,
  TIER_GRID,
  TIER_SEE_THROUGH,
  TIER_NO_DEPTH,
  TIER_AXES
} Tier;

// A node that is drawn in order.
typedef struct {
  NodeId id;
  NodeIndex node;
  Tier tier;
  const Batch *batch;
  const Geometry *geometry; // for the caller to set
  // The rest only if it tests depth. All is in world space.
  int layers; // how many of its surfaces one ray can meet: 0 if any order will do, and MANY_LAYERS
              // if unknown
  vec3s center, half_edges[3]; // of its box
  float radius;
  double distance; // by which it is sorted
} OrderedNode;

enum { MANY_LAYERS = 1000 };

// `eye` is as in frame.glsl.
OrderedNode order_describe(const Scene *scene, const Batch *batch, NodeIndex node, vec4s eye);

// By tier, then from far to near, then in order of creation.
void order_sort(OrderedNode *nodes, size_t count);

// Whether drawing these sorted, see-through nodes one by one is certain to blend every pixel from
// far to near. It says no rather than take long.
bool order_is_exact(const OrderedNode *nodes, size_t count, vec4s eye);

// Whether the depth buffer alone cannot put it right.
bool appearance_needs_order(const Scene *scene, Appearance appearance);
bool appearance_writes_depth(Appearance appearance);
bool appearance_is_see_through(Appearance appearance);
bool appearance_is_wireframe(const Scene *scene, Appearance appearance);
bool appearance_tests_depth(const Scene *scene, Appearance appearance);
// A closed see-through shape that shows both sides: its far side is drawn first.
bool appearance_has_two_layers(const Scene *scene, Appearance appearance);
