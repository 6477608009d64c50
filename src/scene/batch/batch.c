// Which nodes are in which batch, and the records that the renderer takes from them.
#include "scene/batch/batch.h"

#include "base/hash.h"

static uint64_t appearance_key(Appearance appearance) {
  const void *resources[] = {appearance.mesh, appearance.material};
  return hash_bytes(0, resources, sizeof resources) + appearance.hidden +
         (appearance.see_through ? 2 : 0);
}

bool appearance_is_two_sided(const Scene *scene, Appearance appearance) {
  const Material *material = appearance.material;
  if (material->wireframe || scene->settings.wireframe) return true;
  if (material->cull) return material->cull != CULL_BACK;
  return (appearance.mesh->geometry->form == FORM_OPEN && !material->one_sided) ||
         material->double_sided || !scene->settings.depth_test;
}

static Batch *batch_for(Scene *scene, Appearance appearance) {
  uint64_t key = appearance_key(appearance);
  Batch *batch = map_get(&scene->batches_by_appearance, key);
  if (batch) return batch;
  batch = memory_zeroed(scene->budget, sizeof *batch);
  if (!batch || !array_reserve(scene->budget, &scene->batches, scene->batches.count + 1) ||
      !map_put(scene->budget, &scene->batches_by_appearance, key, batch)) {
    memory_free(batch);
    return NULL;
  }
  *batch = (Batch){.appearance = appearance, .id = ++scene->last_batch_id, .bounds = BOX_EMPTY};
  resource_retain(appearance.mesh);
  resource_retain(appearance.material);
  return scene->batches.items[scene->batches.count++] = batch;
}

static size_t groups_of(size_t count, size_t size) { return (count + size - 1) / size; }

static void set_count(Batch *batch, size_t count) {
  batch->members.count = batch->motions.count = count;
  batch->clusters.count = groups_of(count, CLUSTER_SIZE);
  batch->regions.count = groups_of(count, REGION_SIZE);
}

static bool make_room(Budget *budget, Batch *batch) {
  size_t count = batch->members.count + 1;
  return array_reserve(budget, &batch->members, count) &&
         array_reserve(budget, &batch->motions, count) &&
         array_reserve(budget, &batch->clusters, groups_of(count, CLUSTER_SIZE)) &&
         array_reserve(budget, &batch->regions, groups_of(count, REGION_SIZE));
}

bool batch_join(Scene *scene, NodeIndex node, Appearance appearance, Error *error) {
  Node *self = &scene->nodes.items[node];
  Batch *batch = batch_for(scene, appearance);
  if (batch && batch == self->batch) return true;
  if (!batch || !make_room(scene->budget, batch)) return budget_exceeded(scene->budget, error);
  batch_leave(scene, node);

  size_t slot = batch->members.count;
  set_count(batch, slot + 1);
  if (slot % CLUSTER_SIZE == 0) batch->clusters.items[slot / CLUSTER_SIZE] = (Cluster){0};
  if (slot % REGION_SIZE == 0) batch->regions.items[slot / REGION_SIZE] = (Region){0};
  batch->members.items[slot] = node;
  batch->motions.items[slot] = (Motion){0};
  self->batch = batch;
  self->slot = (uint32_t)slot;
  batch_write_motion(scene, self);
  batch_recolored(self, node_color(scene, node));
  batch_replaced(batch, slot);
  scene->rearrangements++;
  scene_node_changed(scene, node);
  return true;
}

void batch_leave(Scene *scene, NodeIndex node) {
  Node *self = &scene->nodes.items[node];
  Batch *batch = self->batch;
  if (!batch) return;
  size_t slot = self->slot, last = batch->members.count - 1;
  batch->spinning -= batch->motions.items[slot].spin != 0;
  batch->members.items[slot] = batch->members.items[last];
  batch->motions.items[slot] = batch->motions.items[last];
  scene->nodes.items[batch->members.items[slot]].slot = (uint32_t)slot;
  batch_replaced(batch, slot);
  batch_mark_bounds(batch, last);
  set_count(batch, last);
  self->batch = NULL;
  scene->rearrangements++;
  scene_node_changed(scene, node);
}

void batch_write_motion(const Scene *scene, const Node *self) {
  Batch *batch = self->batch;
  Motion *motion = &batch->motions.items[self->slot];
  double spin = node_spins(self) ? self->spin : 0;
  batch->spinning -= motion->spin != 0;
  motion->phase = self->has_matrix ? 0 : batch_phase(self->angle);
  motion->rate = batch_phase(spin);
  motion->spin = (float)(spin / 360);
  motion->space = scene->nodes.items[self->parent].space;
  batch->has_matrices |= self->has_matrix;
  batch->spinning += motion->spin != 0;
  batch_mark_record(batch, self->slot, RECORD_MOTION);
}

void batch_recolored(const Node *self, Color color) {
  Batch *batch = self->batch;
  batch->has_colors |= color.r < 1 || color.g < 1 || color.b < 1 || color.a < 1;
  batch_mark_record(batch, self->slot, RECORD_PLACEMENT);
}

// R(rotation) · R(axis, angle) = R(rotated axis, angle) · R(rotation), which lets the shader apply
// the turn last.
Basis batch_basis(const Scene *scene, NodeIndex node) {
  const Node *self = &scene->nodes.items[node];
  const NodeDetail *detail = &scene->details.items[node];
  vec3s axis = self->turns ? vector_unit(detail->axis) : VEC3(0, 1, 0), scale = detail->scale;
  if (self->batch && self->batch->appearance.mesh->geometry->rounded)
    axis = glms_vec3_scale(axis, glm_clamp(node_round(scene, node), 1e-12F, 1e12F));
  if (!self->has_matrix && glms_vec3_eq(detail->rotation, 0))
    return (Basis){
        {VEC4(scale.x, 0, 0, axis.x), VEC4(0, scale.y, 0, axis.y), VEC4(0, 0, scale.z, axis.z)}};

  mat4s rotation = matrix_euler(detail->rotation);
  mat4s matrix =
      self->has_matrix ? detail->extra->matrix : matrix_compose(glms_vec3_zero(), rotation, scale);
  matrix.col[3] = glms_vec4(matrix_direction(rotation, axis), 1);
  mat4s rows = glms_mat4_transpose(matrix);
  return (Basis){{rows.col[0], rows.col[1], rows.col[2]}};
}

void batch_placements(const Scene *scene, const Batch *batch, Span slots, Placement *placements) {
  const NodeIndex *members = batch->members.items + slots.first;
  size_t count = slots.end - slots.first;
  for (size_t i = 0; i < count; i++) {
    NodeSpot spot = scene->spots.items[members[i]];
    placements[i].position = spot.position;
    color_to_bytes((Color){spot.rgb.x, spot.rgb.y, spot.rgb.z, 1}, placements[i].color);
  }
  // Only a few batches have need of the nodes' other rows.
  for (size_t i = 0; i < count && (batch->appearance.see_through || batch->has_matrices); i++) {
    placements[i].position = node_origin(scene, members[i]);
    color_to_bytes(node_color(scene, members[i]), placements[i].color);
  }
}

void batch_destroy(Scene *scene, Batch *batch) {
  map_remove(&scene->batches_by_appearance, appearance_key(batch->appearance));
  resource_release(batch->appearance.mesh);
  resource_release(batch->appearance.material);
  array_free(&batch->members);
  array_free(&batch->motions);
  array_free(&batch->clusters);
  array_free(&batch->regions);
  memory_free(batch);
}
