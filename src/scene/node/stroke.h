// Lines and arrows. Each is a shared mesh that its pose stretches from one end to the other, so
// many of them are one batch, and moving an end costs no more than moving a cube.
#pragma once

#include "scene/data/scene.h"

// Sets the position, the rotation, the scale and the mesh. A failure changes nothing.
bool stroke_set(Scene *scene, NodeIndex node, vec3s from, Stroke stroke, Error *error);

// As it is now, which is as it was set unless the node has been moved since.
Stroke stroke_of(const Scene *scene, NodeIndex node);
