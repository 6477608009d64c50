#include "render/plan.h"

#include "scene/transform.h"

bool look_is_see_through(Look look) {
  const Material *material = look.material;
  return look.see_through || material->color.a < 1 || look.mesh->geometry->see_through ||
         (material->texture && material->texture->image->alpha == IMAGE_SEE_THROUGH);
}

bool look_is_wireframe(const Scene *scene, Look look) {
  return scene->settings.wireframe || look.material->wireframe;
}

bool look_tests_depth(const Scene *scene, Look look) {
  return scene->settings.depth_test && look.material->depth_test;
}

bool look_has_two_layers(const Scene *scene, Look look) {
  return look.material->double_sided && look.mesh->geometry->form != FORM_OPEN &&
         look_is_see_through(look) && !look_is_wireframe(scene, look);
}

typedef struct {
  Plan *plan;
  Instances *instances;
  const Viewpoint *viewpoint;
  Scene *scene;
} Planner;

// A user's shader that asks for the `model` matrix can have only one at a time, and which side is
// the front turns on whether that matrix mirrors.
static bool is_drawn_singly(const Scene *scene, const Batch *batch) {
  const Shader *shader = batch->look.material->shader;
  return batch_is_unbounded(batch) || (shader && shader->reads_model) ||
         (shader && shader->reads_facing && look_is_two_sided(scene, batch->look)) ||
         look_has_two_layers(scene, batch->look);
}

// Streamed records carry their material's colour, so a material for each node is still one draw.
static bool draws_alike(Look a, Look b) {
  return a.mesh == b.mesh && look_is_see_through(a) == look_is_see_through(b) &&
         material_alike_but_for_color(a.material, b.material);
}

static bool add_draw(Plan *plan, Draw draw) {
  Draw *last = plan->draws.count ? &plan->draws.items[plan->draws.count - 1] : NULL;
  if (!last || draw.node || last->records != draw.records || last->span.end != draw.span.first ||
      !draws_alike(last->batch->look, draw.batch->look))
    return array_push(NULL, &plan->draws, draw);
  last->span.end = draw.span.end;
  if (last->space != draw.space) last->space = SPACE_MIXED;
  return true;
}

static bool add_streamed(Planner *planner, NodeIndex node) {
  const Scene *scene = planner->scene;
  const Batch *batch = scene->nodes.items[node].batch;
  size_t index = planner->instances->streamed_motions.count;
  Color color = color_product(scene->details.items[node].color, batch->look.material->color);
  Draw draw = {
      .batch = batch,
      .records = &planner->instances->stream,
      .span = {index, index + 1},
      .space = batch->space,
      .tint = batch_is_unbounded(batch) ? color : COLOR_WHITE,
      .node = is_drawn_singly(scene, batch) ? node : NODE_ROOT,
  };
  return instances_stream(planner->instances, scene, node, color) && add_draw(planner->plan, draw);
}

static bool add_waiting(Planner *planner, NodeIndex node, Look look) {
  const Scene *scene = planner->scene;
  Waiting waiting =
      order_describe(scene, node, look_tests_depth(scene, look), planner->viewpoint->eye);
  return array_push(NULL, &planner->plan->waiting, waiting);
}

static bool add_chunks(Planner *planner, Batch *batch, Span chunks) {
  if (chunks.first == chunks.end) return true;
  Scene *scene = planner->scene;
  Span slots = batch_slots(batch, chunks);
  bool ordered = look_is_see_through(batch->look) || !look_tests_depth(scene, batch->look);
  if (!ordered && batch->chunks.count > 1 && !is_drawn_singly(scene, batch)) {
    const Records *records = instances_of_batch(planner->instances, scene, batch, chunks);
    Draw draw = {batch,
                 records,
                 slots,
                 batch->space,
                 batch->look.material->color,
                 .all_white = !batch->has_colors};
    return records && add_draw(planner->plan, draw);
  }
  for (size_t slot = slots.first; slot < slots.end; slot++) {
    NodeIndex node = batch->members.items[slot];
    if (space_around(scene, node)->hidden) continue;
    if (!(ordered ? add_waiting(planner, node, batch->look) : add_streamed(planner, node)))
      return false;
  }
  return true;
}

static bool add_batch(Planner *planner, Batch *batch) {
  if (batch_is_unbounded(batch)) return add_chunks(planner, batch, (Span){0, batch->chunks.count});
  const Frustum *frustum = &planner->viewpoint->frustum;
  Span run = {0};
  for (size_t block = 0; block < batch->blocks.count; block++) {
    Overlap overlap = frustum_overlap(frustum, batch->blocks.items[block].bounds);
    Span chunks = span_of(block, BLOCK_CHUNKS, batch->chunks.count);
    for (size_t chunk = chunks.first; overlap != OUTSIDE && chunk < chunks.end; chunk++) {
      Box bounds = batch->chunks.items[chunk].bounds;
      if (overlap == INSIDE ? box_is_empty(bounds) : frustum_overlap(frustum, bounds) == OUTSIDE)
        continue;
      if (run.end != chunk && !add_chunks(planner, batch, run)) return false;
      run = (Span){run.end == chunk ? run.first : chunk, chunk + 1};
    }
  }
  return add_chunks(planner, batch, run);
}

static bool casts_shadows(const Scene *scene, const Batch *batch) {
  return batch->look.mesh->geometry->triangles.count > 0 && !batch_is_unbounded(batch) &&
         !look_is_see_through(batch->look) && !look_is_wireframe(scene, batch->look) &&
         look_tests_depth(scene, batch->look);
}

bool plan_build(Plan *plan, Instances *instances, const Viewpoint *viewpoint) {
  Scene *scene = viewpoint->scene;
  Planner planner = {plan, instances, viewpoint, scene};
  plan->draws.count = plan->waiting.count = 0;
  plan->has_lines = false;
  bool done = true;
  for (size_t i = 0; i < scene->batches.count && done; i++) {
    Batch *batch = scene->batches.items[i];
    const Shader *shader = batch->look.material->shader;
    if (batch->look.hidden || (shader && shader->is_endless) ||
        (viewpoint->shadows_only && !casts_shadows(scene, batch)))
      continue;
    bool lines = batch->look.mesh->geometry->lines.count || look_is_wireframe(scene, batch->look);
    plan->has_lines |= lines && look_tests_depth(scene, batch->look);
    done = add_batch(&planner, batch);
  }
  order_sort(plan->waiting.items, plan->waiting.count, scene, viewpoint->eye);
  for (size_t i = 0; i < plan->waiting.count && done; i++)
    done = add_streamed(&planner, plan->waiting.items[i].node);
  instances_flush_stream(instances);
  return done;
}

void plan_free(Plan *plan) {
  array_free(&plan->draws);
  array_free(&plan->waiting);
}
