// Decides what a light's shadow maps show. Each function gives how many maps it needs.
#pragma once

#include "render/passes/lights.h"

typedef struct {
  mat4s view, projection;
  float
      fullness; // of a soft sun's: it rises to 1 as shadows near its rim, and then another follows
} MapView;

// A sun's maps take their sizes from the camera alone. If they were fitted to the scene, every
// shadow's edge would jump when one thing moved.
//
// The plain look's grow fourfold around what the camera looks at, until one holds the whole scene.
int shadow_views_of_sun(const Scene *scene, const Camera *camera, vec3s toward_sun, MapView *maps);

// The studio look's grow by MAP_GROWTH, until one holds all the shadows that `seen`
// can show. They share their range of depth.
int shadow_views_of_soft_sun(const Scene *scene, const Camera *camera, const View *seen,
                             vec3s toward_sun, MapView *maps);

// One for a narrow spot, or else the faces of a cube, in the order of Face.
int shadow_views_of_lamp(const Scene *scene, const LightRecord *lamp, MapView *maps);
