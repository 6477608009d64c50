// Finds what a ray hits, exact to the triangle.
#pragma once

#include "scene/scene.h"

typedef struct {
  NodeIndex node;
  vec3s point, normal; // in world space; the normal has unit length and faces the ray
  float distance;
} Hit;

// The nearest shown and pickable node along the ray, whose direction has any length but 0. Sides
// that are not drawn are not hit.
bool scene_raycast(Scene *scene, Ray ray, Hit *hit);

// The same as far as `range`, and through the `ignored` nodes with all that is in them. It spoils
// that list.
bool scene_raycast_past(Scene *scene, Ray ray, float range, NodeIndex *ignored, size_t count,
                        Hit *hit);

// What shows at a screen position.
bool scene_pick(Scene *scene, float x, float y, Hit *hit);
