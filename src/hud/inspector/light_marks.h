// Lights draw nothing, so the open inspector marks them. A directional one is nowhere, and its mark
// lies on a sphere about the camera's target, on the side from which it shines.
#pragma once

#include "hud/inspector/target.h"

// In world space.
vec3s light_mark_place(const Scene *scene, NodeIndex light);
float light_marks_radius(const Scene *scene); // of that sphere

// NODE_ROOT if there is none.
NodeIndex light_mark_at(Scene *scene, vec2s point);
void light_marks_draw(Painter *painter, Scene *scene, NodeIndex selected);

// Whether the node is a light whose mark stands for a direction, and not for a place.
bool light_mark_is_sun(const Scene *scene, NodeIndex node);
