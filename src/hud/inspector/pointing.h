// What the pointer is on. Unlike a script's rays, it also finds lights, labels, lines and points.
#pragma once

#include "hud/inspector/target.h"
#include "hud/labels/labels.h"
#include "scene/picking.h"

// Of nodes in one place, as a copy and its original are, it gives one within `favourite` if it can.
// A model stands for its parts. Its node is NODE_ROOT if nothing is there.
Hit pointed_at(Scene *scene, const PlacedLabels *labels, vec2s point, NodeIndex favourite);
