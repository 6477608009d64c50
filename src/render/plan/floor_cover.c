#include "render/plan/floor_cover.h"

#include "scene/batch/batch.h"
#include "scene/node/matrices.h"

static const float MARGIN = 0.02F; // of half the picture, for rounding

// Whether it is a plane or a cube, and hides all that is behind it.
static bool fills_its_bounds(const Scene *scene, const Batch *batch) {
  Appearance appearance = batch->appearance;
  const Material *material = appearance.material;
  const Geometry *geometry = appearance.mesh->geometry;
  bool has_holes = material->alpha_mode == ALPHA_MASK || material->stencil.test || material->cull ||
                   material->one_sided || appearance_is_wireframe(scene, appearance) ||
                   (material->texture && (material->texture->is_canvas ||
                                          material->texture->image->alpha != IMAGE_OPAQUE));
  bool is_plane = scene->nodes.items[batch->members.items[0]].kind == NODE_PLANE;
  return !has_holes && (is_plane || (geometry->form == FORM_CUBE && !geometry->rounded));
}

typedef struct {
  Box shape;
  mat4s to_view, to_shape; // apart, since their product would lose the precision of a distant eye
} Floor;

static vec3s unprojected(const Floor *floor, float x, float y, float z) {
  vec4s point = glms_mat4_mulv(floor->to_view, VEC4(x, y, z, 1));
  return matrix_point(floor->to_shape, glms_vec3_divs(glms_vec3(point), point.w));
}

// There the eye would see into it, and through its far sides.
static bool may_be_cut_by_near_plane(const Floor *floor) {
  Box near = BOX_EMPTY;
  for (int i = 0; i < 4; i++)
    near = box_include(near, unprojected(floor, i & 1 ? 1 : -1, i & 2 ? 1 : -1, -1));
  return glms_aabb_aabb((vec3s[]){near.min, near.max},
                        (vec3s[]){floor->shape.min, floor->shape.max});
}

// At both ends, and so all along, since the shape is convex.
static bool covers_row(const Floor *floor, float y) {
  for (int side = -1; side <= 1; side += 2) {
    float x = (float)side * (1 + MARGIN);
    vec3s from = unprojected(floor, x, y, -1), to = unprojected(floor, x, y, 0.9999F);
    Ray ray = {from, glms_vec3_sub(to, from)};
    if (!glms_vec3_isvalid(ray.direction) || !ray_meets_box(ray, floor->shape, 1)) return false;
  }
  return true;
}

int floor_covered_rows(const Plan *plan, const Scene *scene, mat4s view, mat4s projection,
                       int rows) {
  const Batch *batch = plan_floor_of(scene);
  bool is_solid = false;
  for (size_t i = 0; i < plan->see_through.first; i++)
    is_solid |= plan->draws.items[i].batch == batch;
  if (!is_solid || !fills_its_bounds(scene, batch)) return 0;
  Floor floor = {batch->appearance.mesh->geometry->bounds, .to_view = glms_mat4_inv(projection)};
  mat4s world = node_world_matrix(scene, batch->members.items[0]);
  if (!matrix_invert(glms_mat4_mul(view, world), &floor.to_shape)) return 0;
  float covered = -1 - MARGIN;
  if (may_be_cut_by_near_plane(&floor) || !covers_row(&floor, covered)) return 0;
  for (int halvings = 0; halvings < 7; halvings++) {
    float next = covered + ldexpf(1.1F, -halvings);
    if (covers_row(&floor, next)) covered = next;
  }
  return (int)(glm_clamp_zo((covered - MARGIN + 1) / 2) * (float)rows);
}
