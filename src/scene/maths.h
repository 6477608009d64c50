// cglm's value types, and the geometry that it lacks or gets wrong. Angles are in degrees.
#pragma once

#include <stdbool.h>

#include <cglm/struct.h>

#define VEC3(x, y, z) ((vec3s){{(x), (y), (z)}})
#define VEC4(x, y, z, w) ((vec4s){{(x), (y), (z), (w)}})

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

// Length and direction, safe for vectors whose squares overflow or vanish. Zero stays zero.
float vector_length(vec3s vector);
vec3s vector_unit(vec3s vector);

// Exact at quarter turns, so that repeated ones do not drift. `axis` has any length but 0.
mat4s matrix_turn(double degrees, vec3s axis);
// Ry · Rx · Rz.
mat4s matrix_euler(vec3s degrees);
// The angles that matrix_euler turns into `rotation`.
vec3s matrix_to_euler(mat4s rotation);
// A view matrix that is sound when looking along `up` too, and when the eye is on the target.
mat4s matrix_look_at(vec3s eye, vec3s target, vec3s up);
// False if there is no inverse.
bool matrix_invert(mat4s matrix, mat4s *inverse);
bool matrix_equal(mat4s a, mat4s b);
bool matrix_is_affine(mat4s matrix);
bool matrix_mirrors(mat4s matrix);
// Turns a surface's normal as the affine `matrix` turns the surface, flattened or mirrored too.
vec3s matrix_normal(mat4s matrix, vec3s normal);

static inline vec3s matrix_point(mat4s matrix, vec3s point) {
  return glms_mat4_mulv3(matrix, point, 1);
}

static inline vec3s matrix_direction(mat4s matrix, vec3s direction) {
  return glms_mat4_mulv3(matrix, direction, 0);
}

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
