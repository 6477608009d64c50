#include "physics/shape/shape.h"

// Of its radius: as for a ball on a carpet, so that what rolls comes to rest.
static const float ROLLING_RESISTANCE = 0.04F;
static const float LEAST_SIDE = 1e-3F;
// The solver cannot hold a needle that turns much more easily about one axis than another.
static const float LEAST_INERTIA_SHARE = 0.005F;

static Bulk even_bulk(double volume, float y, float across, float along) {
  return (Bulk){(float)volume, VEC3(0, y, 0), {{{across, 0, 0}, {0, along, 0}, {0, 0, across}}}};
}

// In its form's own box.
static Bulk form_bulk(const Part *part) {
  switch (part->convex.form) {
  case CONVEX_CUBE: return even_bulk(1, 0, 1.0F / 12, 1.0F / 12);
  case CONVEX_SPHERE: return even_bulk(M_PI / 6, 0, 1.0F / 20, 1.0F / 20);
  case CONVEX_CYLINDER: return even_bulk(M_PI / 4, 0, 1.0F / 16, 1.0F / 12);
  case CONVEX_CONE: return even_bulk(M_PI / 12, -0.25F, 3.0F / 80, 3.0F / 80);
  default: return part->hull ? part->hull->bulk : even_bulk(0.116, 0, 0.02F, 0.03F); // of a torus
  }
}

static Bulk part_bulk(const Part *part) {
  Bulk bulk = form_bulk(part);
  mat3s axes = glms_mat4_pick3(part->convex.matrix);
  for (int i = 0; i < 3; i++) bulk.volume *= fmaxf(vector_length(axes.col[i]), LEAST_SIDE);
  bulk.center = matrix_point(part->convex.matrix, bulk.center);
  bulk.spread = glms_mat3_mul(glms_mat3_mul(axes, bulk.spread), glms_mat3_transpose(axes));
  return bulk;
}

static Bulk whole_bulk(const Parts *parts) {
  Bulk whole = {0};
  for (size_t i = 0; i < parts->all.count; i++) {
    Bulk part = part_bulk(&parts->all.items[i]);
    whole.volume += part.volume;
    float share = part.volume / whole.volume;
    vec3s apart = glms_vec3_sub(part.center, whole.center);
    whole.center = glms_vec3_muladds(apart, share, whole.center);
    for (int row = 0; row < 3; row++)
      for (int column = 0; column < 3; column++) {
        float *spread = &whole.spread.raw[column][row];
        *spread = (1 - share) * (*spread + share * apart.raw[row] * apart.raw[column]) +
                  share * part.spread.raw[column][row];
      }
  }
  return whole;
}

static void find_mass(Shape *shape) {
  Bulk bulk = whole_bulk(&shape->parts);
  vec3s spread;
  shape->mass_frame = (Rigid){bulk.center, bullet_principal_axes(bulk.spread, &spread)};
  shape->is_centered = rigid_equal(shape->mass_frame, RIGID_IDENTITY);
  vec3s inertia = VEC3(spread.y + spread.z, spread.z + spread.x, spread.x + spread.y);
  float least = fmaxf(LEAST_INERTIA_SHARE * glms_vec3_max(inertia), LEAST_SIDE * LEAST_SIDE);
  shape->inertia = glms_vec3_maxv(inertia, glms_vec3_broadcast(least));
  for (size_t i = 0; i < shape->parts.all.count; i++) {
    const Convex *convex = &shape->parts.all.items[i].convex;
    if (convex->form != CONVEX_CUBE || convex->radius > 0)
      shape->rolling = fmaxf(shape->rolling, ROLLING_RESISTANCE * convex_half_thickness(convex));
  }
}

Shape *shape_share(Map *shapes, Budget *budget, Parts *parts, bool is_dynamic) {
  uint64_t key = parts_hash(parts) + is_dynamic;
  Shape *shape = map_get(shapes, key);
  if (shape) {
    parts_free(parts);
    shape->references++;
    return shape;
  }
  shape = memory_zeroed(budget, sizeof *shape);
  if (!shape || !map_put(budget, shapes, key, shape)) {
    parts_free(parts);
    memory_free(shape);
    return NULL;
  }
  *shape = (Shape){key, 1, *parts, INFINITY, .mass_frame = RIGID_IDENTITY};
  *parts = (Parts){0};
  parts_index(&shape->parts, budget);
  for (size_t i = 0; i < shape->parts.all.count; i++) {
    const Part *part = &shape->parts.all.items[i];
    if (!part->mesh)
      shape->half_thickness = fminf(shape->half_thickness, convex_half_thickness(&part->convex));
  }
  if (is_dynamic) find_mass(shape);
  Box box = box_include(shape->parts.bounds, shape->mass_frame.position);
  shape->reach = vector_length(glms_vec3_maxv(glms_vec3_sub(box.max, shape->mass_frame.position),
                                              glms_vec3_sub(shape->mass_frame.position, box.min)));
  return shape;
}

void shape_release(Map *shapes, Shape *shape, const Heap *heap) {
  if (!shape || --shape->references > 0) return;
  if (shape->bullet && !heap->is_broken) bullet_shape_destroy(shape->bullet);
  map_remove(shapes, shape->key);
  parts_free(&shape->parts);
  memory_free(shape);
}

static vec3s corner_of(const void *context, int index) {
  const Part *part = context;
  const Geometry *geometry = part->mesh->geometry;
  return matrix_point(part->convex.matrix,
                      geometry->vertices[geometry->triangles.items[index]].position);
}

BulletShape *shape_for_bullet(Shape *shape) {
  if (shape->bullet) return shape->bullet;
  const Parts *parts = &shape->parts;
  BulletShape *made = bullet_shape_create((int)parts->all.count);
  // A flat thing needs some thickness to land on another.
  float least_half = LEAST_SIDE / 2;
  if (shape->inertia.x > 0 && parts->all.count > 0)
    least_half = glm_clamp(glms_vec3_max(box_half_size(parts->bounds)) / 50, least_half, 0.01F);
  mat4s to_mass_frame = rigid_matrix(rigid_inverse(shape->mass_frame));
  for (size_t i = 0; i < parts->all.count; i++) {
    Part part = parts->all.items[i];
    part.convex.matrix = glms_mat4_mul(to_mass_frame, part.convex.matrix);
    if (part.mesh)
      bullet_shape_add_triangles(made, (int)(part.mesh->geometry->triangles.count / 3), corner_of,
                                 &part);
    else
      bullet_shape_add_convex(made, &part.convex, least_half);
  }
  // One that draws nothing is a point.
  if (parts->all.count == 0)
    bullet_shape_add_convex(made, &(Convex){.form = CONVEX_SPHERE}, least_half);
  return shape->bullet = made;
}

typedef struct {
  const Parts *others;
  mat4s matrix; // of those
  float range, enough;
  const Convex *piece;
  Gap nearest;
} Nearness;

static bool measure_gap(void *context, const Convex *other) {
  Nearness *near = context;
  heap_poll();
  Gap gap = bullet_gap(near->piece, glms_vec3_zero(), other);
  if (gap.distance < near->nearest.distance) near->nearest = gap;
  return near->nearest.distance > near->enough;
}

static bool measure_piece(void *context, const Convex *piece) {
  Nearness *near = context;
  heap_poll();
  near->piece = piece;
  parts_search(near->others, near->matrix, box_grow(convex_bounds(piece), near->range), measure_gap,
               near);
  return near->nearest.distance > near->enough;
}

Gap shapes_gap(const Shape *a, Rigid a_pose, const Shape *b, Rigid b_pose, float range,
               float enough) {
  Nearness near = {&b->parts, rigid_matrix(b_pose), range, enough, .nearest.distance = INFINITY};
  parts_search(&a->parts, rigid_matrix(a_pose),
               box_grow(box_transform(b->parts.bounds, near.matrix), range), measure_piece, &near);
  return near.nearest;
}
