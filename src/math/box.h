// Axis-aligned boxes, and the rays and frustums that are tested against them.
#pragma once

#include "math/matrix.h"

typedef struct {
  vec3s min, max;
} Box;

#define BOX_EMPTY ((Box){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}})

typedef struct {
  vec3s origin, direction;
} Ray;

// Six planes that face inward.
typedef struct {
  vec4s planes[6];
} Frustum;

typedef enum { OUTSIDE, PARTLY_INSIDE, INSIDE } Overlap;

static inline bool box_is_empty(Box box) { return !(box.min.x <= box.max.x); }

static inline Box box_union(Box a, Box b) {
  return (Box){glms_vec3_minv(a.min, b.min), glms_vec3_maxv(a.max, b.max)};
}

static inline Box box_include(Box box, vec3s point) { return box_union(box, (Box){point, point}); }
static inline vec3s box_center(Box box) { return glms_vec3_center(box.min, box.max); }

static inline vec3s box_half_size(Box box) {
  return glms_vec3_scale(glms_vec3_sub(box.max, box.min), 0.5F);
}

static inline Box box_around(vec3s center, vec3s half_size) {
  return (Box){glms_vec3_sub(center, half_size), glms_vec3_add(center, half_size)};
}

static inline Box box_grow(Box box, float margin) {
  return (Box){glms_vec3_subs(box.min, margin), glms_vec3_adds(box.max, margin)};
}

// Those that only touch do.
static inline bool boxes_meet(Box a, Box b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
         a.min.z <= b.max.z && b.min.z <= a.max.z;
}

// Corners 0 to 7.
static inline vec3s box_corner(Box box, int corner) {
  return VEC3(corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
              corner & 4 ? box.max.z : box.min.z);
}

// The box around `box` once the affine `matrix` has moved it. An empty one stays empty.
Box box_transform(Box box, mat4s matrix);

// Whether the ray touches the box within `reach` times its direction.
bool ray_meets_box(Ray ray, Box box, float reach);

Frustum frustum_of(mat4s view_projection);
Overlap frustum_overlap(const Frustum *frustum, Box box);
