// Bullet finds a convex thing's contact with each triangle of a mesh as if there were no other.
// These make contacts with a surface of those.
#pragma once

#include "physics/bullet/bullet.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  vec3s corners[3], normal; // of a triangle
  vec3s lowest, highest;    // of the thing, along that normal
} FaceAndThing;

// In place of one that Bullet has found at the origin.
Gap mesh_contact(FaceAndThing seen, float distance, vec3s normal);

enum { KEPT_CONTACTS = 4 };

// The one that is worse than `fresh`, or -1. If each new one took the place of another, nothing on
// a fine mesh would come to rest.
int contact_to_replace(const Gap kept[KEPT_CONTACTS], Gap fresh);

#ifdef __cplusplus
}
#endif
