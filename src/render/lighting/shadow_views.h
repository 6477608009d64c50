// Decides what a light's shadow maps show. Each function gives how many maps it needs.
#pragma once

#include "render/passes/lights.h"

typedef struct {
  mat4s view, projection;
  // Of a soft sun's. It rises to 1 as shadows near its rim, and then another follows.
  float fullness;
} MapView;

// The plain look's sun has a map around the whole scene, and in a large scene finer ones around
// what the camera looks at. The finest comes first.
int shadow_views_of_sun(const Scene *scene, const Camera *camera, vec3s toward_sun, MapView *maps);

// The studio look's maps grow by MAP_GROWTH, until one holds all the shadows that `seen` can show.
// They share their range of depth. Their sizes follow from the camera alone: if they were fitted to
// the scene, every shadow's edge would jump when one thing moved.
int shadow_views_of_soft_sun(const Scene *scene, const Camera *camera, const View *seen,
                             vec3s toward_sun, MapView *maps);

// One for a narrow spot, or else the faces of a cube, in the order of Face.
int shadow_views_of_lamp(const Scene *scene, const LightRecord *lamp, MapView *maps);
