#include "render/plan/plan.h"

#include <string.h>

#include "scene/batch/batch.h"

typedef struct {
  Plan *plan;
  Instances *instances;
  const Viewpoint *viewpoint;
  const Scene *scene;
  Error *error;
} Planner;

// A user's shader that asks for the `model` matrix can have only one at a time, and which side is
// the front turns on whether that matrix mirrors.
static bool is_drawn_singly(const Scene *scene, const Batch *batch) {
  const Shader *shader = batch->appearance.material->shader;
  return batch_is_unbounded(batch) || shader_reads(shader, READS_MODEL) ||
         (shader && shader->reads_facing && appearance_is_two_sided(scene, batch->appearance)) ||
         appearance_has_two_layers(scene, batch->appearance);
}

// Streamed records carry their material's colour, so a material for each node is still one draw.
static bool draws_alike(Appearance a, Appearance b) {
  return appearance_is_see_through(a) == appearance_is_see_through(b) &&
         material_alike_but_for_color(a.material, b.material);
}

static bool add_draw(Planner *planner, Draw draw) {
  Plan *plan = planner->plan;
  Draw *last = plan->draws.count ? &plan->draws.items[plan->draws.count - 1] : NULL;
  if (!last || draw.node || last->geometry != draw.geometry || last->records != draw.records ||
      last->span.end != draw.span.first || last->is_tiny != draw.is_tiny ||
      !draws_alike(last->batch->appearance, draw.batch->appearance))
    return array_push(NULL, &plan->draws, draw) || budget_exceeded(NULL, planner->error);
  last->span.end = draw.span.end;
  if (last->space != draw.space) last->space = SPACE_MIXED;
  return true;
}

static bool add_streamed(Planner *planner, const Batch *batch, NodeIndex node,
                         const Geometry *geometry) {
  const Scene *scene = planner->scene;
  size_t index = planner->instances->streamed_motions.count;
  Color color = color_product(node_color(scene, node), batch->appearance.material->color);
  Draw draw = {
      .batch = batch,
      .geometry = geometry,
      .records = &planner->instances->stream,
      .span = {index, index + 1},
      .space = batch->space,
      .tint = batch_is_unbounded(batch) ? color : COLOR_WHITE,
      .node = is_drawn_singly(scene, batch) ? node : NODE_ROOT,
  };
  return instances_stream(planner->instances, scene, node, color)
             ? add_draw(planner, draw)
             : budget_exceeded(NULL, planner->error);
}

static bool add_ordered(Planner *planner, const Batch *batch, NodeIndex node,
                        const Geometry *geometry) {
  OrderedNode ordered = order_describe(planner->scene, batch, node, planner->viewpoint->eye);
  ordered.geometry = geometry;
  return array_push(NULL, &planner->plan->ordered, ordered) ||
         budget_exceeded(NULL, planner->error);
}

static bool needs_order(const Planner *planner, const Batch *batch) {
  return !planner->viewpoint->shadows_only &&
         appearance_needs_order(planner->scene, batch->appearance);
}

static bool add_nodes(Planner *planner, const Batch *batch, Span slots, const Geometry *geometry) {
  const Scene *scene = planner->scene;
  bool is_ordered = needs_order(planner, batch);
  for (size_t slot = slots.first; slot < slots.end; slot++) {
    NodeIndex node = batch->members.items[slot];
    if (!scene->only && node_parent_space(scene, node)->hidden) continue;
    if (planner->viewpoint->casters > CASTERS_SOLID &&
        node_color(scene, node).a * batch->appearance.material->color.a <= 0)
      continue;
    if (!(is_ordered ? add_ordered : add_streamed)(planner, batch, node, geometry)) return false;
  }
  return true;
}

static bool add_clusters(Planner *planner, const Batch *batch, Span clusters,
                         const Geometry *geometry, bool is_tiny) {
  if (clusters.first == clusters.end) return true;
  const Scene *scene = planner->scene;
  Span slots = batch_slots(batch, clusters);
  if (!needs_order(planner, batch) && !appearance_is_see_through(batch->appearance) &&
      batch->clusters.count > 1 && !is_drawn_singly(scene, batch)) {
    const Records *records =
        planner->viewpoint->samples_only
            ? &planner->instances->stream
            : instances_of_batch(planner->instances, scene, batch, clusters, planner->error);
    Draw draw = {batch,
                 geometry,
                 records,
                 slots,
                 batch->space,
                 batch->appearance.material->color,
                 .all_white = !batch->has_colors,
                 .is_tiny = is_tiny};
    return records && add_draw(planner, draw);
  }
  return add_nodes(planner, batch, slots, geometry);
}

static bool add_batch(Planner *planner, const Batch *batch) {
  const Viewpoint *viewpoint = planner->viewpoint;
  const Geometry *geometry = batch->appearance.mesh->geometry;
  if (planner->scene->only)
    return add_nodes(planner, batch, (Span){0, batch->members.count}, geometry);
  if (viewpoint->samples_only)
    return batch->members.count == 0 ||
           add_clusters(
               planner, batch, (Span){0, 1},
               detail_for(&viewpoint->detail, planner->scene, batch, batch->clusters.items), false);
  if (batch_is_unbounded(batch) || batch_is_displaced(batch))
    return add_clusters(planner, batch, (Span){0, batch->clusters.count}, geometry, false);
  Span run = {0};
  bool is_tiny = false;
  for (size_t region = 0; region < batch->regions.count; region++) {
    Overlap overlap = frustum_overlap(&viewpoint->frustum, batch->regions.items[region].bounds);
    Span clusters = span_of(region, REGION_CLUSTERS, batch->clusters.count);
    for (size_t i = clusters.first; overlap != OUTSIDE && i < clusters.end; i++) {
      const Cluster *cluster = &batch->clusters.items[i];
      if (overlap == INSIDE ? box_is_empty(cluster->bounds)
                            : frustum_overlap(&viewpoint->frustum, cluster->bounds) == OUTSIDE)
        continue;
      const Geometry *wanted = detail_for(&viewpoint->detail, planner->scene, batch, cluster);
      bool tiny = !viewpoint->shadows_only &&
                  detail_is_tiny(&viewpoint->detail, planner->scene, batch, cluster);
      bool joins = run.end == i && wanted == geometry && tiny == is_tiny;
      if (!joins && !add_clusters(planner, batch, run, geometry, is_tiny)) return false;
      run = (Span){joins ? run.first : i, i + 1};
      geometry = wanted;
      is_tiny = tiny;
    }
  }
  return add_clusters(planner, batch, run, geometry, is_tiny);
}

// Whether its nodes' colours alone say how much they hide.
static bool is_evenly_see_through(Appearance appearance) {
  const Material *material = appearance.material;
  return !material->blend && !material->depth_write && !material->shader &&
         !material_blends_texture(material) && !appearance.mesh->geometry->see_through;
}

static bool casts_shadows(const Scene *scene, const Batch *batch, bool as_veil) {
  if (appearance_is_see_through(batch->appearance) != as_veil) return false;
  bool blocks = (as_veil ? is_evenly_see_through : appearance_writes_depth)(batch->appearance);
  return blocks && batch->appearance.mesh->geometry->triangles.count > 0 &&
         !batch_is_unbounded(batch) && !batch->appearance.material->stencil.test &&
         !appearance_is_wireframe(scene, batch->appearance) &&
         appearance_tests_depth(scene, batch->appearance);
}

bool plan_has_veils(const Scene *scene) {
  if (scene->settings.look != LOOK_STUDIO) return false;
  for (size_t i = 0; i < scene->batches.count; i++) {
    const Batch *batch = scene->batches.items[i];
    if (!batch->appearance.hidden && !box_is_empty(batch->bounds) &&
        casts_shadows(scene, batch, true))
      return true;
  }
  return false;
}

static void reverse(Draw *draws, size_t count) {
  for (size_t i = 0; i < count / 2; i++) {
    Draw first = draws[i];
    draws[i] = draws[count - 1 - i];
    draws[count - 1 - i] = first;
  }
}

// Adds the sorted nodes that go before what is see-through, and takes them off the list.
static bool add_early_tiers(Planner *planner) {
  Plan *plan = planner->plan;
  size_t count = 0, solids = plan->draws.count, backdrops = 0;
  for (; count < plan->ordered.count && plan->ordered.items[count].tier < TIER_GRID; count++) {
    const OrderedNode *ordered = &plan->ordered.items[count];
    if (!add_streamed(planner, ordered->batch, ordered->node, ordered->geometry)) return false;
    if (ordered->tier == TIER_BACKDROP) backdrops = plan->draws.count - solids;
  }
  plan->needs_sky_first |= count > 0;
  if (count == 0) return true;
  plan->ordered.count -= count;
  memmove(plan->ordered.items, plan->ordered.items + count,
          plan->ordered.count * sizeof(OrderedNode));
  reverse(plan->draws.items, solids); // three reversals move the backdrops to the front
  reverse(plan->draws.items + solids, backdrops);
  reverse(plan->draws.items, solids + backdrops);
  return true;
}

const Batch *plan_floor_of(const Scene *scene) {
  const Batch *floor = NULL;
  float largest = -1;
  for (size_t i = 0; i < scene->batches.count; i++) {
    const Batch *batch = scene->batches.items[i];
    if (batch->appearance.hidden || box_is_empty(batch->bounds) || batch->members.count != 1 ||
        !batch->appearance.mesh->geometry->convex || batch->appearance.material->shader)
      continue;
    float size = vector_length(box_half_size(batch->bounds));
    if (size > largest) floor = batch;
    largest = fmaxf(largest, size);
  }
  return floor;
}

static bool add_if_drawn(Planner *planner, const Batch *batch) {
  const Viewpoint *viewpoint = planner->viewpoint;
  const Shader *shader = batch->appearance.material->shader;
  if (batch->appearance.hidden || map_get(viewpoint->endless_shaders, (uintptr_t)shader) ||
      (viewpoint->shadows_only &&
       !casts_shadows(planner->scene, batch, viewpoint->casters > CASTERS_SOLID)))
    return true;
  bool lines = batch->appearance.mesh->geometry->lines.count ||
               appearance_is_wireframe(planner->scene, batch->appearance);
  planner->plan->has_lines |= lines && appearance_tests_depth(planner->scene, batch->appearance);
  planner->plan->needs_sky_first |= shader && shader->may_be_sky;
  return add_batch(planner, batch);
}

bool plan_build(Plan *plan, Instances *instances, const Viewpoint *viewpoint, Error *error) {
  const Scene *scene = viewpoint->scene;
  Planner planner = {plan, instances, viewpoint, scene, error};
  plan->draws.count = plan->ordered.count = 0;
  plan->has_lines = plan->needs_sky_first = false;
  // The studio look's pixels are dear, and a floor that comes last is not shaded where it is
  // hidden.
  const Batch *last = scene->settings.look == LOOK_STUDIO ? plan_floor_of(scene) : NULL;
  bool done = true;
  for (size_t i = 0; i < scene->batches.count && done; i++)
    if (scene->batches.items[i] != last) done = add_if_drawn(&planner, scene->batches.items[i]);
  done = done && (!last || add_if_drawn(&planner, last));
  order_sort(plan->ordered.items, plan->ordered.count);
  done = done && add_early_tiers(&planner);
  plan->see_through = (Span){plan->draws.count, plan->draws.count};
  plan->see_through_nodes = 0;
  for (size_t i = 0; i < plan->ordered.count && done; i++) {
    const OrderedNode *ordered = &plan->ordered.items[i];
    done = add_streamed(&planner, ordered->batch, ordered->node, ordered->geometry);
    if (ordered->tier > TIER_SEE_THROUGH) continue;
    plan->see_through.end = plan->draws.count;
    plan->see_through_nodes++;
  }
  return instances_flush_stream(instances, error) && done;
}

void plan_free(Plan *plan) {
  array_free(&plan->draws);
  array_free(&plan->ordered);
}
