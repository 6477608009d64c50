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
  float radius = 0;
  for (size_t i = 0; i < shape->parts.all.count; i++) {
    const Convex *convex = &shape->parts.all.items[i].convex;
    float half = convex_half_thickness(convex);
    if (convex->form != CONVEX_CUBE || convex->radius > 0 || half == 0)
      radius = fmaxf(radius, fmaxf(half, shape->least_half));
  }
  if (radius == 0) return;
  float added = fmaxf(least - glms_vec3_min(inertia), 0); // which would keep a needle rolling
  shape->rolling = fminf(ROLLING_RESISTANCE * (radius + added / radius), radius);
}

Shape *shape_share(Map *shapes, Budget *budget, Parts *parts, bool is_dynamic) {
  // One that draws nothing falls as a point.
  if (is_dynamic && parts->all.count == 0) {
    Part point = {.convex = {.form = CONVEX_SPHERE, .matrix.m33 = 1}};
    if (!array_push(budget, &parts->all, point)) return NULL;
    parts->bounds = point.bounds;
  }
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
  *shape = (Shape){key, 1, *parts, INFINITY, .mass_frame = RIGID_IDENTITY, .is_centered = true};
  *parts = (Parts){0};
  parts_index(&shape->parts, budget);
  float size = is_dynamic ? glms_vec3_max(box_half_size(shape->parts.bounds)) : 0;
  shape->least_half = glm_clamp(size / 50, LEAST_SIDE / 2, 0.01F);
  for (size_t i = 0; i < shape->parts.all.count; i++) {
    const Part *part = &shape->parts.all.items[i];
    if (!part->mesh)
      shape->half_thickness = fminf(shape->half_thickness, convex_half_thickness(&part->convex));
  }
  shape->growth = fmaxf(shape->least_half - shape->half_thickness, 0);
  shape->half_thickness += shape->growth;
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
