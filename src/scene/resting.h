// Where a node would come to rest if it were lowered straight down.
#pragma once

#include "scene/scene.h"

// How far it would fall, with all that it carries, in world units. That is negative for one that
// has sunk into something. False if nothing is below it.
bool node_distance_to_rest(Scene *scene, NodeIndex node, float *distance);

// Whether `node` is `top` or is carried by it.
bool node_is_within(const Scene *scene, NodeIndex node, NodeIndex top);
