// A glTF node may only be scaled, turned and moved, in that order.
#pragma once

#include "export/json.h"
#include "math/matrix.h"

typedef struct {
  vec3s position;
  mat4s orientation;
  vec3s scale;
} Transform;

// Any affine matrix is `outer` · `inner`, of which the second only turns. False if that is not
// needed, as the matrix has no shear.
bool transform_split(mat4s matrix, Transform *outer, Transform *inner);

// The members of a node, but for those that have their defaults.
void transform_add(TextBuilder *json, const Transform *transform);
