// Decides what a pass draws and in which order: solid things that leave no depth, the other solid
// things, those with a stencil in order of creation, see-through things from
// far to near, then what ignores depth in order of creation.
#pragma once

#include "render/gpu/instances.h"
#include "render/plan/blend_order.h"
#include "render/plan/level_of_detail.h"

// Nodes that are drawn as those of `batch` are, and whose records lie next to each other.
typedef struct {
  const Batch *batch;
  const Geometry *geometry; // the batch's, or a coarser form of it
  const Records *records;
  Span span;      // of the records
  uint32_t space; // that they are all in, or SPACE_MIXED
  Color tint;     // what the records' colours leave out
  bool all_white; // those colours
  bool is_tiny;   // see detail_is_tiny
  NodeIndex node; // if it is about one node alone
} Draw;

typedef struct {
  ARRAY(Draw) draws;
  ARRAY(OrderedNode) ordered;
  Span see_through;         // the draws of what is see-through and tests depth
  size_t see_through_nodes; // the first so many of `ordered`
  bool has_lines;
  bool needs_sky_first; // something solid may leave no depth, or lie on the far plane
} Plan;

// What a light's pass draws. A veil is a see-through thing that casts a shadow, as only the studio
// look has.
typedef enum {
  CASTERS_NONE, // it is no light's pass
  CASTERS_SOLID,
  CASTERS_VEIL_DEPTHS, // the nearest leaves its depth, and the share of the light that passes it
  CASTERS_VEIL_SHADES, // over the solids' map, each darkens its colour by its alpha
} Casters;

typedef struct {
  const Scene *scene;
  Frustum frustum;
  vec4s eye; // as in frame.glsl
  DetailScale detail;
  bool shadows_only;
  bool samples_only;          // a few nodes of every batch, whose records need not be right
  const Map *endless_shaders; // by address; nodes with those are left out
  Casters casters;            // with any, either side of an open mesh is in the way
} Viewpoint;

// The largest convex node that is alone in its batch, which is mostly the floor. It may be NULL.
const Batch *plan_floor_of(const Scene *scene);

bool plan_has_veils(const Scene *scene);

// Also uploads the records that the draws need.
bool plan_build(Plan *plan, Instances *instances, const Viewpoint *viewpoint, Error *error);
void plan_free(Plan *plan);
