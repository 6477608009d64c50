// How a geometry's texture lies on it, at each vertex.
#pragma once

#include "scene/geometry/geometry.h"

typedef struct {
  // Of unit length, at right angles to the normal and each other, and toward growing u and v. The
  // tangent's w is 1, or -1 where the texture is mirrored: bitangent = w * normal x tangent.
  float tangent[4];
  vec3s bitangent;
  vec3s u_gradient, v_gradient; // what a step along the surface adds to each, as a dot product
} TangentFrame;

// Fills one zeroed frame for each vertex. Where the uvs tell nothing, the tangent is any that fits.
void tangents_compute(const Geometry *geometry, TangentFrame *frames);
