// How much of the picture a scene's floor is sure to cover, so that no sky need be drawn there.
#pragma once

#include "render/plan/plan.h"

// How many of `rows`, from the bottom up.
int floor_covered_rows(const Plan *plan, const Scene *scene, mat4s view, mat4s projection,
                       int rows);
