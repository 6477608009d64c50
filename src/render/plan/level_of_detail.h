// Chooses how many triangles a round shape gets, by its size on the screen.
#pragma once

#include "scene/data/scene.h"

typedef struct {
  vec4s depth_row; // gives a point's w in clip space
  float pixels;    // that a length of 1 covers, where w is 1
  bool is_blurred; // the picture will be
} DetailScale;

DetailScale detail_scale(mat4s view, mat4s projection, vec2s size, bool is_blurred);

// The coarsest form of the batch's shape that is right to half a pixel for all of the cluster.
const Geometry *detail_for(const DetailScale *scale, const Scene *scene, const Batch *batch,
                           const Cluster *cluster);

// Whether these are many cubes, and so small that each face can have one value of the studio look's
// shadow, and no occlusion.
bool detail_is_tiny(const DetailScale *scale, const Scene *scene, const Batch *batch,
                    const Cluster *cluster);
