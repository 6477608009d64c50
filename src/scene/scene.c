#include "scene/scene.h"

#include "base/hash.h"
#include "scene/batch/batch.h"
#include "scene/batch/tree.h"
#include "scene/node/hierarchy.h"
#include "scene/node/matrices.h"
#include "scene/node/node.h"
#include "scene/node/space.h"
#include "scene/offscreen/offscreen.h"
#include "scene/sound/voice.h"

Scene *scene_create(Budget *budget, Error *error) {
  Scene *scene = memory_require(budget, sizeof *scene, error);
  if (!scene) return NULL;
  scene->budget = scene->resources.budget = budget;
  scene->settings = (SceneSettings){
      .background = BACKGROUND_DEFAULT,
      .exposure = 1,
      .bloom = 1,
      .occlusion = 1,
      .ambient = {0.3F, 0.3F, 0.3F, 1},
      .depth_test = true,
      .view_cube = true,
      .speed = 1,
  };
  scene->camera = camera_default();
  scene->width = 1280;
  scene->height = 720;
  scene->bounds = BOX_EMPTY;
  scene->id_table_size = 1024;
  scene->id_table = memory_zeroed(budget, scene->id_table_size * sizeof(NodeIndex));
  NodeDetail root = {.axis = VEC3(0, 1, 0), .scale = VEC3(1, 1, 1)};
  if (scene->id_table && array_push(budget, &scene->nodes, (Node){0}) &&
      array_push(budget, &scene->spots, (NodeSpot){0}) &&
      array_push(budget, &scene->details, root) &&
      array_push(budget, &scene->spaces.all, (Space){.world = glms_mat4_identity()}))
    return scene;
  scene_destroy(scene);
  budget_exceeded(budget, error);
  return NULL;
}

void scene_destroy(Scene *scene) {
  if (!scene) return;
  offscreen_release(&scene->offscreen);
  for (NodeIndex node = 0; node < scene->details.count; node++) node_drop_extra(scene, node);
  for (size_t i = 0; i < scene->batches.count; i++) batch_destroy(scene, scene->batches.items[i]);
  for (size_t i = 0; i < scene->files.count; i++) memory_free(scene->files.items[i]);
  box_tree_free(&scene->batch_tree.boxes);
  for (size_t i = 0; i < scene->extents.capacity; i++) memory_free(scene->extents.entries[i].value);
  map_free(&scene->extents);
  array_free(&scene->spaces.path);
  resource_release(scene->settings.sky.picture);
  voices_free(scene);
  resources_free(&scene->resources);
  memory_free(scene->id_table);
  array_free(&scene->nodes);
  array_free(&scene->spots);
  array_free(&scene->details);
  array_free(&scene->spaces.all);
  array_free(&scene->spaces.queue);
  array_free(&scene->lights);
  array_free(&scene->labels);
  array_free(&scene->batches);
  array_free(&scene->files);
  map_free(&scene->names);
  map_free(&scene->batches_by_appearance);
  memory_free(scene);
}

static void include_batch(Scene *scene, const Batch *batch) {
  if (box_is_empty(batch->bounds)) return;
  const Shader *shader = batch->appearance.material->shader;
  scene->bounds = box_union(scene->bounds, batch_lit_box(batch, batch->bounds));
  scene->animated |= batch->spinning > 0 || shader_reads(shader, READS_CLOCK);
  scene->follows_pointer |= shader_reads(shader, READS_POINTER);
  scene->unbounded |= batch_is_unbounded(batch) || batch_is_displaced(batch);
}

void scene_place_spaces(Scene *scene) {
  if (!spaces_are_stale(scene)) return;
  scene->refreshed_revision = UINT64_MAX;
  bool crowded_moved = spaces_place(scene);
  if (crowded_moved) batch_tree_clear(scene);
  for (size_t i = 0; i < scene->batches.count && crowded_moved; i++)
    if (!scene->batches.items[i]->appearance.hidden)
      batch_measure(scene, scene->batches.items[i], true);
}

void scene_refresh(Scene *scene) {
  scene_place_spaces(scene);
  if (scene->refreshed_revision == scene_revision(scene)) return;
  scene->refreshed_revision = scene_revision(scene);
  scene->bounds = BOX_EMPTY;
  scene->animated = scene->spaces.queue.count > 0;
  scene->unbounded = scene->follows_pointer = false;
  for (size_t i = 0; i < scene->batches.count; i++) {
    Batch *batch = scene->batches.items[i];
    if (batch->appearance.hidden) continue;
    batch_measure(scene, batch, false);
    include_batch(scene, batch);
  }
  offscreen_refresh(scene);
  for (size_t i = 0; i < scene->lights.count; i++)
    scene->animated |= node_spins(&scene->nodes.items[scene->lights.items[i]]);
  for (size_t i = 0; i < scene->labels.count; i++) {
    NodeIndex label = scene->labels.items[i];
    scene->animated |= node_spins(&scene->nodes.items[label]);
    if (!node_is_on_screen(scene, label))
      scene->bounds = box_include(scene->bounds, glms_vec3(node_world_matrix(scene, label).col[3]));
  }
}

void scene_drop_empty_batches(Scene *scene) {
  size_t kept = 0;
  for (size_t i = 0; i < scene->batches.count; i++) {
    Batch *batch = scene->batches.items[i];
    if (batch->members.count > 0) {
      scene->batches.items[kept++] = batch;
    } else {
      batch_tree_clear(scene);
      batch_destroy(scene, batch);
    }
  }
  scene->batches.count = kept;
}

void scene_track_pointer(Scene *scene, const Input *input) {
  const HeldButton *button = &input->buttons[BUTTON_LEFT];
  ScenePointer now = scene->pointer;
  now.held = input_button_down(input, BUTTON_LEFT);
  now.pressed = button->fresh;
  if (input->pointer_seen) now.place = (vec2s){{input->x, scene->height - input->y}};
  if (now.held) {
    now.dragged_to = now.place;
    now.pressed_at = (vec2s){{button->down_x, scene->height - button->down_y}};
  }
  bool same = glms_vec2_eqv(now.place, scene->pointer.place) && now.held == scene->pointer.held &&
              now.pressed == scene->pointer.pressed;
  if (!same && scene->follows_pointer) scene_changed(scene);
  scene->pointer = now;
}

void scene_end_frame(Scene *scene) {
  scene_refresh(scene);
  voices_follow_nodes(scene);
  scene->frame_count++;
  scene->batch_tree.visits = 0;
  scene_drop_empty_batches(scene);
  for (size_t i = 0; i < scene->batches.count; i++)
    if (!scene->batches.items[i]->appearance.hidden)
      batch_sort_if_scattered(scene, scene->batches.items[i]);
}

View scene_view(Scene *scene) {
  scene_refresh(scene);
  return scene_last_view(scene);
}

View scene_last_view(const Scene *scene) {
  Box content = scene->bounds;
  if (scene->unbounded) { // a vertex shader may put things anywhere, so leave it room
    content = box_include(content, scene->camera.position);
    float reach = 20 * vector_length(box_half_size(content));
    content = box_around(box_center(content), glms_vec3_broadcast(reach));
  }
  return camera_view(&scene->camera, content, scene->width, scene->height);
}

uint64_t scene_picture_key(const Scene *scene, uint64_t revision) {
  View view = scene_last_view(scene);
  double time = scene->animated ? scene->time : 0;
  uint64_t key = hash_bytes(revision + offscreen_cameras_key(scene), &view, sizeof view);
  return hash_bytes(key, &time, sizeof time);
}
