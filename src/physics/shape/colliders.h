// Chooses the shapes of Bullet's that stand for a body's parts.
#pragma once

#include "physics/shape/shape.h"

// For heap_run's work. It is made once, and goes with the shape.
BulletShape *shape_for_bullet(Shape *shape);
