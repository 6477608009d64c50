// The shape of a body, in the axes of its node. Bodies that are alike share one.
#pragma once

#include "physics/shape/search.h"

typedef struct {
  uint64_t key;
  size_t references;
  Parts parts;
  float half_thickness; // of its thinnest solid; infinite if it has none
  float least_half;     // to which a thinner solid is grown, so that it can land on another
  float growth;         // of its thinnest solid by that
  float reach;          // from the origin of the mass frame, at most
  // Only a dynamic body's has these four.
  Rigid mass_frame; // at the centre of mass, in the principal axes
  bool is_centered; // that is the node's own frame
  vec3s inertia;    // about those, for a mass of 1
  float rolling;    // see bullet_body_configure
  BulletShape *bullet;
} Shape;

// Gives one reference, or NULL if memory runs out. It leaves `parts` empty either way.
Shape *shape_share(Map *shapes, Budget *budget, Parts *parts, bool is_dynamic);
// NULL is fine.
void shape_release(Map *shapes, Shape *shape, const Heap *heap);

// For heap_run's work. The least gap between their pieces, or the first that is `enough`. One of
// more than `range` may be given as infinite.
Gap shapes_gap(const Shape *a, Rigid a_pose, const Shape *b, Rigid b_pose, float range,
               float enough);
