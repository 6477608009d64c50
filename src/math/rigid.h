// A place and a turn, with no scale.
#pragma once

#include "math/matrix.h"

typedef struct {
  vec3s position;
  versors rotation;
} Rigid;

#define RIGID_IDENTITY ((Rigid){{{0, 0, 0}}, {{0, 0, 0, 1}}})

// In the world's axes: units and radians a second.
typedef struct {
  vec3s linear, angular;
} Velocity;

mat4s rigid_matrix(Rigid rigid);
// As their matrices multiply.
Rigid rigid_multiply(Rigid outer, Rigid inner);
Rigid rigid_inverse(Rigid rigid);
bool rigid_equal(Rigid a, Rigid b);

// Both go the short way round.
Rigid rigid_between(Rigid from, Rigid to, float share);
Velocity rigid_velocity(Rigid from, Rigid to, float seconds);
