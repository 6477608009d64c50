// A node's world matrix as a body needs it: a rigid pose, and the stretch that shapes it.
#pragma once

#include "math/rigid.h"
#include "scene/data/scene.h"

// World matrix = pose · stretch.
typedef struct {
  Rigid pose;
  mat4s stretch;
} Placing;

Placing node_placing(const Scene *scene, NodeIndex node);
// Gives it that world matrix, through its position and rotation if they can say it. Only memory can
// fail.
bool node_set_placing(Scene *scene, NodeIndex node, const Placing *placing, Error *error);
