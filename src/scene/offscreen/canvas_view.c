#include "scene/offscreen/canvas_view.h"

#include "scene/batch/batch.h"
#include "scene/node/hierarchy.h"
#include "scene/node/matrices.h"

static Box world_box(const Scene *scene, NodeIndex node) {
  return box_transform(scene->nodes.items[node].batch->appearance.mesh->geometry->bounds,
                       node_world_matrix(scene, node));
}

// A camera that was never placed frames what it is shown, as the scene's own did at first.
static Scene scene_through(const Scene *scene, const CameraClone *clone, NodeId shows, vec2s size) {
  Scene seen = *scene;
  seen.width = size.x;
  seen.height = size.y;
  if (clone) seen.camera = clone->camera;
  if (shows) {
    seen.only = node_from_id(scene, shows);
    seen.bounds = BOX_EMPTY;
    seen.unbounded = false;
  }
  for (NodeIndex node = seen.only; node; node = node_next_shown_under(scene, seen.only, node)) {
    const Batch *batch = scene->nodes.items[node].batch;
    if (!batch) continue;
    seen.bounds = box_union(seen.bounds, batch_lit_box(batch, world_box(scene, node)));
    seen.unbounded |= batch_is_unbounded(batch) || batch_is_displaced(batch);
  }
  if (!seen.camera.placed) camera_place(&seen.camera, seen.bounds, size.x / size.y);
  return seen;
}

Scene scene_through_clone(const Scene *scene, const CameraClone *clone) {
  vec2s size = {{(float)clone->width, (float)clone->height}};
  return scene_through(scene, clone, clone->shows,
                       clone->width ? size : (vec2s){{scene->width, scene->height}});
}

static Batch *add_batch(CanvasView *view, Batch batch, const Canvas *canvas) {
  if (canvas->material) batch.appearance.material = canvas->material;
  Batch *copy = memory_copy(NULL, &batch, sizeof batch);
  if (copy && array_push(NULL, &view->batches, copy)) return copy;
  memory_free(copy);
  return NULL;
}

// `copies` has the view's batches by the ids of the real ones.
static bool add_node(CanvasView *view, const Canvas *canvas, Map *copies, NodeIndex node) {
  const Batch *real = view->scene.nodes.items[node].batch;
  if (!real) return true;
  Batch *batch = map_get(copies, real->id);
  if (!batch) {
    batch = add_batch(view, (Batch){real->appearance, real->id, .bounds = BOX_EMPTY}, canvas);
    if (!batch || !map_put(NULL, copies, real->id, batch)) return false;
    batch->appearance.hidden = false;
  }
  batch->bounds = box_union(batch->bounds, world_box(&view->scene, node));
  return array_push(NULL, &batch->members, node);
}

static bool add_batches(CanvasView *view, const Scene *scene, const Canvas *canvas) {
  bool done = true;
  for (size_t i = 0; !canvas->shows && i < scene->batches.count && done; i++)
    done = add_batch(view, *scene->batches.items[i], canvas);
  Map copies = {0};
  NodeIndex top = view->scene.only;
  for (NodeIndex node = top; node && done; node = node_next_shown_under(scene, top, node))
    done = add_node(view, canvas, &copies, node);
  map_free(&copies);
  return done;
}

bool canvas_view_open(CanvasView *view, const Scene *scene, const Canvas *canvas, Error *error) {
  vec2s size = {{(float)canvas->width, (float)canvas->height}};
  *view = (CanvasView){.scene = scene_through(scene, canvas->camera, canvas->shows, size)};
  SceneSettings *settings = &view->scene.settings;
  if (canvas->has_background) settings->background = canvas->background;
  settings->has_background |= canvas->has_background;
  if (canvas->format == CANVAS_DEPTH) settings->look = LOOK_PLAIN;
  if (canvas->format == CANVAS_FLOAT) {
    settings->tone_mapping = TONE_MAPPING_NONE;
    settings->bloom = 0;
  }
  if (!canvas->shows && !canvas->material) return true;
  const Shader *shader = canvas->material ? canvas->material->shader : NULL;
  view->scene.unbounded |=
      shader && (shader->displaces || shader->description.stages[STAGE_VERTEX].text);
  bool done = add_batches(view, scene, canvas);
  view->scene.batches.items = view->batches.items;
  view->scene.batches.count = view->batches.count;
  return done || budget_exceeded(NULL, error);
}

void canvas_view_close(CanvasView *view) {
  for (size_t i = 0; i < view->batches.count; i++) {
    if (view->scene.only) array_free(&view->batches.items[i]->members);
    memory_free(view->batches.items[i]);
  }
  array_free(&view->batches);
}
