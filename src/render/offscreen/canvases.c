#include "render/offscreen/canvases.h"

#include "scene/offscreen/canvas_view.h"

typedef struct {
  Cached cached;
  Picture picture;
  Target light; // its colours as amounts of light
  const Result *result;
  CanvasTextures textures;
} DrawnCanvas;

static void clear(void *entry) {
  DrawnCanvas *drawn = entry;
  picture_free(&drawn->picture);
  target_free(&drawn->light);
}

void canvases_free(Canvases *canvases, Textures *textures) {
  map_free(&textures->canvases);
  gpu_cache_free(&canvases->drawn);
}

static bool check(const Scene *scene, const Canvas *canvas, const Driver *driver, Error *error) {
  if (canvas->width > driver->largest_texture || canvas->height > driver->largest_texture)
    error_set(error, FAULT_SCENE, "this canvas is %dx%d, and the graphics driver takes %d a side",
              canvas->width, canvas->height, driver->largest_texture);
  else if (canvas->format == CANVAS_FLOAT && !driver->draws_floats)
    error_set(error, FAULT_SCENE, "this graphics driver cannot draw into a canvas of floats");
  else
    return true;
  return scene_locate(scene, canvas->texture.source, error);
}

bool canvases_check(const Scene *scene, const Driver *driver, Error *error) {
  for (size_t i = 0; i < scene->offscreen.canvases.count; i++)
    if (!check(scene, scene->offscreen.canvases.items[i], driver, error)) return false;
  return true;
}

static TargetShape shape_of(const Canvas *canvas) {
  static const TargetFormat FORMATS[] = {
      [CANVAS_COLOR] = TARGET_BYTES, [CANVAS_FLOAT] = TARGET_FLOAT, [CANVAS_DEPTH] = TARGET_DEPTH};
  return (TargetShape){canvas->width, canvas->height, .format = FORMATS[canvas->format]};
}

static void add_mipmaps(const Canvas *canvas, const Target *target) {
  if (!canvas->texture.sampling.mipmaps) return;
  glActiveTexture(GL_TEXTURE0 + UNIT_SCRATCH);
  glBindTexture(GL_TEXTURE_2D, target->texture);
  glGenerateMipmap(GL_TEXTURE_2D);
}

// Makes `target` what materials read from now on.
static bool show(DrawnCanvas *drawn, const CanvasesContext *context, const Scene *scene,
                 const Canvas *canvas, const Target *target, Error *error) {
  drawn->textures = (CanvasTextures){target->texture, target->texture};
  add_mipmaps(canvas, target);
  if (scene->settings.look != LOOK_STUDIO || canvas->format == CANVAS_DEPTH) return true;
  TargetShape shape = target->shape;
  if (context->node_renderer->driver->draws_floats) shape.format = TARGET_FLOAT;
  if (!target_reshape(&drawn->light, shape, error) ||
      !sheet_copy(context->sheet, context->node_renderer,
                  (Copy){COPY_AS_LIGHT, target, .to = &drawn->light}, error))
    return false;
  add_mipmaps(canvas, &drawn->light);
  drawn->textures.light = drawn->light.texture;
  return true;
}

// Numbers that are not colours must not be averaged, so only a colour canvas has samples.
static bool prepare(DrawnCanvas *drawn, const CanvasesContext *context, const Scene *scene,
                    const Canvas *canvas, Error *error) {
  TargetShape shape = shape_of(canvas), flat = shape;
  shape.samples = canvas->format == CANVAS_COLOR ? context->samples : 0;
  shape.keeps_alpha =
      canvas->format == CANVAS_COLOR && canvas->texture.image->alpha != IMAGE_OPAQUE;
  flat.is_flat = true;
  if (target_reshape(&drawn->picture.target, shape, error))
    drawn->result = feedback_result(context->feedback, canvas->texture.hash, flat,
                                    canvas->is_read_early, error);
  if (drawn->result)
    return !canvas->is_read_early ||
           show(drawn, context, scene, canvas, result_past(drawn->result), error);
  error_set(error, FAULT_SCENE, "a canvas of %dx%d is too large for the graphics card's memory",
            canvas->width, canvas->height);
  return scene_locate(scene, canvas->texture.source, error);
}

static bool begin(Canvases *canvases, const CanvasesContext *context, const Scene *scene,
                  const Canvas *canvas, Error *error) {
  uint64_t id = canvas->texture.hash;
  DrawnCanvas *drawn = gpu_cache_entry(&canvases->drawn, id, sizeof *drawn, clear);
  if (!drawn) return budget_exceeded(NULL, error);
  drawn->cached.marked = true;
  drawn->result = NULL;
  drawn->textures = (CanvasTextures){0};
  return check(scene, canvas, context->node_renderer->driver, error) &&
         prepare(drawn, context, scene, canvas, error) &&
         (map_put(NULL, &context->node_renderer->textures.canvases, id, &drawn->textures) ||
          budget_exceeded(NULL, error));
}

static bool keep_result(const DrawnCanvas *drawn, const CanvasesContext *context, Error *error) {
  const Target *from = &drawn->picture.target, *to = result_newest(drawn->result);
  if (!from->shape.keeps_alpha) {
    target_copy(from, to);
    return true;
  }
  target_resolve(from);
  return sheet_copy(context->sheet, context->node_renderer, (Copy){COPY_STRAIGHT, from, .to = to},
                    error);
}

static bool draw(Canvases *canvases, const CanvasesContext *context, const Scene *scene,
                 const Canvas *canvas, Error *error) {
  DrawnCanvas *drawn = map_get(&canvases->drawn.entries, canvas->texture.hash);
  if (!drawn || !drawn->result) return true; // that was reported
  CanvasView view;
  bool done = canvas_view_open(&view, scene, canvas, error) &&
              picture_draw(&drawn->picture, context->node_renderer, &view.scene, NULL, error);
  canvas_view_close(&view);
  return keep_result(drawn, context, error) &&
         show(drawn, context, scene, canvas, result_newest(drawn->result), error) && done;
}

bool canvases_draw(Canvases *canvases, const CanvasesContext *context, const Scene *scene,
                   Error *error) {
  const CanvasList *list = &scene->offscreen.canvases;
  map_free(&context->node_renderer->textures.canvases);
  bool done = true;
  for (size_t i = 0; i < list->count; i++)
    done &= begin(canvases, context, scene, list->items[i], error);
  gpu_cache_sweep(&canvases->drawn);
  for (size_t i = 0; i < list->count && !context->node_renderer->interrupted; i++)
    done &= draw(canvases, context, scene, list->items[i], error);
  return done;
}
