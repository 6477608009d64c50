#include "scene/offscreen/offscreen.h"

#include <string.h>

#include "base/hash.h"
#include "scene/node/hierarchy.h"

uint64_t canvas_size(int width, int height, CanvasFormat format) {
  // Colour and depth to draw in, for a colour canvas with four samples, and two results.
  static const uint64_t PIXEL_SIZES[] = {
      [CANVAS_COLOR] = 44, [CANVAS_FLOAT] = 28, [CANVAS_DEPTH] = 12};
  return (uint64_t)width * (uint64_t)height * PIXEL_SIZES[format];
}

static size_t place_of(const Canvas *canvas) {
  size_t place = 0;
  while (canvas->list->items[place] != canvas) place++;
  return place;
}

static void clear_canvas(void *resource) {
  Canvas *canvas = resource;
  CanvasList *list = canvas->list;
  if (list) {
    for (size_t i = place_of(canvas) + 1; i < list->count; i++) list->items[i - 1] = list->items[i];
    list->count--;
    canvas->texture.resource.owner->edits++;
  }
  budget_refund(canvas->texture.resource.owner->budget, canvas->charged);
  texture_clear(resource);
  resource_release(canvas->camera);
  resource_release(canvas->material);
}

static bool check_room(const Scene *scene, int width, int height, uint64_t size, Error *error) {
  size_t left = budget_left(scene->budget);
  if (scene->offscreen.canvases.count == CANVAS_LIMIT)
    return error_set(error, FAULT_SCENE, "too many canvases: a scene may have %d", CANVAS_LIMIT);
  return size <= left || error_set(error, FAULT_SCENE,
                                   "out of memory: a canvas of %dx%d is too large; it needs %.0f "
                                   "MiB, and %zu are left (see --memory)",
                                   width, height, ceil((double)size / MEBIBYTE), left / MEBIBYTE);
}

Canvas *canvas_create(Scene *scene, int width, int height, CanvasFormat format, Error *error) {
  uint64_t size = canvas_size(width, height, format);
  Image *white =
      check_room(scene, width, height, size, error) ? image_create(1, 1, SIZE_MAX, error) : NULL;
  if (!white) return NULL;
  memset(white->pixels, UINT8_MAX, image_size(white));
  image_seal(white);
  Canvas *canvas = (Canvas *)texture_create_within(&scene->resources, sizeof *canvas, clear_canvas,
                                                   white, error);
  image_release(white);
  if (!canvas) return NULL;
  if (budget_charge(scene->budget, (size_t)size)) canvas->charged = (size_t)size;
  if (!canvas->charged || !array_push(scene->budget, &scene->offscreen.canvases, canvas)) {
    resource_release(canvas);
    budget_exceeded(scene->budget, error);
    return NULL;
  }
  canvas->list = &scene->offscreen.canvases;
  canvas->texture.is_canvas = true;
  canvas->texture.hash = ++scene->offscreen.last_id;
  canvas->width = width;
  canvas->height = height;
  canvas->format = format;
  scene_changed(scene);
  return canvas;
}

static void clear_camera(void *resource) { (void)resource; }

CameraClone *camera_clone_create(Scene *scene, const Camera *camera, Error *error) {
  CameraClone *clone =
      resource_create(&scene->resources, RESOURCE_CAMERA, sizeof *clone, clear_camera, error);
  if (clone) clone->camera = *camera;
  return clone;
}

bool scene_set_effects(Scene *scene, Material *const *materials, size_t count, SourceLine source,
                       Error *error) {
  Offscreen *offscreen = &scene->offscreen;
  if (!array_reserve(scene->budget, &offscreen->effects, count))
    return budget_exceeded(scene->budget, error);
  Effect old[EFFECT_LIMIT], *effects = offscreen->effects.items;
  size_t old_count = offscreen->effects.count;
  bool same = count == old_count;
  for (size_t i = 0; i < old_count; i++) old[i] = effects[i];
  for (size_t i = 0; i < count; i++) {
    size_t match = 0;
    while (match < old_count && !(old[match].id && old[match].material == materials[i])) match++;
    effects[i] = (Effect){resource_retain(materials[i]),
                          match < old_count ? old[match].id : ++offscreen->last_id, source};
    if (match < old_count) old[match].id = 0;
    same &= match == i;
  }
  offscreen->effects.count = count;
  for (size_t i = 0; i < old_count; i++) resource_release(old[i].material);
  if (!same) scene_changed(scene);
  return true;
}

// A bit for each place in the scene's list.
typedef uint64_t CanvasSet;

static CanvasSet set_of(const Texture *texture) {
  return texture_canvas(texture) ? (CanvasSet)1 << place_of(texture_canvas(texture)) : 0;
}

// Gives the canvases that it shows.
static CanvasSet include_material(Scene *scene, const Material *material) {
  scene->animated |= shader_reads(material->shader, READS_CLOCK);
  scene->follows_pointer |= shader_reads(material->shader, READS_POINTER);
  CanvasSet set = set_of(material->texture) | set_of(material->texture2);
  for (MapKind map = 0; map < MAP_COUNT; map++) set |= set_of(material->maps[map]);
  for (size_t i = 0; i < material->uniforms.count; i++)
    set |= set_of(material->uniforms.items[i].texture);
  return set;
}

static CanvasSet include_scene(Scene *scene) {
  CanvasSet set = 0;
  for (size_t i = 0; i < scene->batches.count; i++) {
    const Batch *batch = scene->batches.items[i];
    if (!batch->appearance.hidden && batch->members.count > 0)
      set |= include_material(scene, batch->appearance.material);
  }
  return set;
}

static CanvasSet include_nodes(Scene *scene, NodeIndex top) {
  const Node *nodes = scene->nodes.items;
  const Batch *last = NULL;
  CanvasSet set = 0;
  for (NodeIndex above = top; above; above = nodes[above].parent)
    scene->animated |= node_spins(&nodes[above]);
  for (NodeIndex node = top; node; node = node_next_shown_under(scene, top, node)) {
    scene->animated |= node_spins(&nodes[node]);
    if (!nodes[node].batch || nodes[node].batch == last) continue;
    last = nodes[node].batch;
    set |= include_material(scene, last->appearance.material);
  }
  return set;
}

void offscreen_refresh(Scene *scene) {
  Offscreen *offscreen = &scene->offscreen;
  CanvasSet read = 0; // by the canvases so far
  offscreen->has_feedback = false;
  for (size_t i = 0; i < offscreen->canvases.count; i++) {
    Canvas *canvas = offscreen->canvases.items[i];
    CanvasSet by_nodes = canvas->shows ? include_nodes(scene, node_from_id(scene, canvas->shows))
                                       : include_scene(scene);
    read |= canvas->material ? include_material(scene, canvas->material) : by_nodes;
    canvas->is_read_early = read >> i & 1;
    offscreen->has_feedback |= canvas->is_read_early;
  }
  for (size_t i = 0; i < offscreen->effects.count; i++) {
    const Effect *effect = &offscreen->effects.items[i];
    include_material(scene, effect->material);
    offscreen->has_feedback |= effect_shader(effect) && effect_shader(effect)->reads_previous;
  }
}

uint64_t offscreen_cameras_key(const Scene *scene) {
  uint64_t key = 0;
  for (size_t i = 0; i < scene->offscreen.canvases.count; i++) {
    const CameraClone *clone = scene->offscreen.canvases.items[i]->camera;
    if (!clone) continue;
    View view = camera_view(&clone->camera, BOX_EMPTY, 1, 1);
    key = hash_bytes(key + clone->camera.placed, &view, sizeof view);
  }
  return key;
}

void offscreen_release(Offscreen *offscreen) {
  for (size_t i = 0; i < offscreen->effects.count; i++)
    resource_release(offscreen->effects.items[i].material);
  array_free(&offscreen->effects);
  Material *held[CANVAS_LIMIT];
  size_t count = offscreen->canvases.count;
  for (size_t i = 0; i < count; i++) {
    held[i] = offscreen->canvases.items[i]->material;
    offscreen->canvases.items[i]->material = NULL;
    offscreen->canvases.items[i]->list = NULL;
  }
  array_free(&offscreen->canvases);
  for (size_t i = 0; i < count; i++) resource_release(held[i]);
}
