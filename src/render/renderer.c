// Runs the passes in order, and keeps the GPU's caches in step with the scene on show.
#include "render/renderer.h"

#include "render/offscreen/canvases.h"
#include "render/offscreen/effects.h"
#include "render/passes/loop_check.h"
#include "render/passes/pictures.h"
#include "render/passes/shader_check.h"
#include "render/shrink.h"

struct Renderer {
  Driver driver;
  int samples;
  int scale; // of the last picture
  Picture picture;
  NodeRenderer node_renderer;
  Overlay overlay;
  LoopCheck loop_check;
  Canvases canvases;
  Effects effects;
  Feedback feedback;
  Sheet sheet;
  Map told;       // of unset uniforms, in the scene on show
  bool preparing; // another scene, since the last frame
  bool swept;     // the caches hold only what the scene had at this revision:
  uint64_t swept_revision;
};

Renderer *renderer_create(GlLoader *loader, int samples, Error *error) {
  Driver driver = {0};
  if (!driver_open(&driver, loader, error)) return NULL;
  Renderer *renderer = memory_require(NULL, sizeof *renderer, error);
  if (!renderer) return NULL;
  renderer->driver = driver;
  if (samples > 1 && driver.most_samples > 1)
    renderer->samples = samples < driver.most_samples ? samples : driver.most_samples;
  node_renderer_open(&renderer->node_renderer, &renderer->driver);
  return renderer;
}

void renderer_destroy(Renderer *renderer) {
  if (!renderer) return;
  picture_free(&renderer->picture);
  canvases_free(&renderer->canvases, &renderer->node_renderer.textures);
  effects_free(&renderer->effects);
  feedback_free(&renderer->feedback);
  sheet_free(&renderer->sheet);
  loop_check_free(&renderer->loop_check);
  node_renderer_close(&renderer->node_renderer);
  overlay_free(&renderer->overlay);
  map_free(&renderer->told);
  driver_close(&renderer->driver);
  memory_free(renderer);
}

const char *renderer_name(const Renderer *renderer) { return renderer->driver.name; }

RenderStats renderer_stats(const Renderer *renderer) {
  const NodeRenderer *node_renderer = &renderer->node_renderer;
  RenderStats stats = {node_renderer->draw_calls, node_renderer->drawn_nodes,
                       .uploaded_bytes = node_renderer->instances.uploaded_bytes,
                       .interrupted = node_renderer->interrupted};
  const GpuCache *caches[] = {&node_renderer->textures.cache, &node_renderer->meshes,
                              &node_renderer->programs,       &node_renderer->instances.batches,
                              &renderer->canvases.drawn,      &renderer->feedback.results};
  for (size_t i = 0; i < COUNT_OF(caches); i++) {
    stats.cached_objects += caches[i]->entries.count;
    stats.cache_misses += caches[i]->misses;
  }
  return stats;
}

void renderer_forget_scene(Renderer *renderer) {
  NodeRenderer *node_renderer = &renderer->node_renderer;
  gpu_cache_sweep(&node_renderer->instances.batches);
  data_texture_free(&node_renderer->instances.spaces);
  map_free(&node_renderer->endless_shaders);
  shadows_forget(&renderer->picture.lighting.shadows);
  canvases_free(&renderer->canvases, &node_renderer->textures);
  feedback_free(&renderer->feedback);
  map_free(&renderer->told);
  renderer->preparing = false;
  renderer->swept = false;
}

static void sweep(Renderer *renderer, const Scene *scene) {
  bool waits = renderer->preparing; // or what was prepared would be lost
  renderer->preparing = false;
  if (waits || (renderer->swept && renderer->swept_revision == scene->resources.revision)) return;
  renderer->swept = true;
  renderer->swept_revision = scene->resources.revision;
  NodeRenderer *node_renderer = &renderer->node_renderer;
  Map shaders = {0};
  for (size_t i = 0; i < scene->resources.all.count; i++) {
    Resource *resource = scene->resources.all.items[i];
    const Geometry *geometry =
        resource->kind == RESOURCE_MESH ? ((Mesh *)resource)->geometry : NULL;
    for (; geometry; geometry = geometry->coarser)
      gpu_cache_mark(&node_renderer->meshes, geometry->hash);
    if (resource->kind == RESOURCE_TEXTURE)
      textures_mark(&node_renderer->textures, (Texture *)resource);
    if (resource->kind == RESOURCE_SHADER)
      map_put(NULL, &shaders, ((Shader *)resource)->hash, resource);
  }
  if (renderer->sheet.square) gpu_cache_mark(&node_renderer->meshes, renderer->sheet.square->hash);
  programs_mark(&node_renderer->programs, &shaders);
  map_free(&shaders);
  gpu_cache_sweep(&node_renderer->meshes);
  gpu_cache_sweep(&node_renderer->textures.cache);
  gpu_cache_sweep(&node_renderer->programs);
}

static void begin_work(NodeRenderer *node_renderer, const Host *host) {
  node_renderer->host = host;
  node_renderer->interrupted = false;
}

static bool check_scene(Renderer *renderer, const Scene *scene, const Host *host, Error *error) {
  NodeRenderer *node_renderer = &renderer->node_renderer;
  begin_work(node_renderer, host);
  bool passed = lights_check(scene, error) && shaders_check(node_renderer, scene, error) &&
                canvases_check(scene, &renderer->driver, error) &&
                pictures_upload(node_renderer, scene, error) &&
                loop_check_run(&renderer->loop_check, node_renderer, scene, NULL, error);
  if (!passed) renderer->swept = false; // so that failed attempts do not pile up
  return passed;
}

// Whether any shader on show has yet to be warmed up. With `mark`, none has from now on.
static bool has_cold_shaders(NodeRenderer *node_renderer, const Scene *scene, bool mark) {
  bool cold = false;
  for (size_t i = 0; i < scene->batches.count; i++) {
    const Shader *shader = scene->batches.items[i]->appearance.material->shader;
    Error ignored;
    Program *program = shader ? shader_checked_program(node_renderer, shader, &ignored) : NULL;
    cold |= program && !program->is_ready;
    if (program && mark) program->is_ready = true;
  }
  return cold;
}

// Draws into a single pixel. A fault is left for the real frame to find.
static void warm_up(Renderer *renderer, const Scene *scene) {
  NodeRenderer *node_renderer = &renderer->node_renderer;
  Picture scratch = {0};
  Error ignored;
  node_renderer->warms_up = true;
  if (target_reshape(&scratch.target, (TargetShape){1, 1, .samples = renderer->samples}, &ignored))
    picture_draw(&scratch, node_renderer, scene, NULL, &ignored);
  node_renderer->warms_up = false;
  picture_free(&scratch);
  if (!node_renderer->interrupted) has_cold_shaders(node_renderer, scene, true);
}

bool renderer_prepare(Renderer *renderer, const Scene *scene, const Host *host, bool *finished,
                      Error *error) {
  NodeRenderer *node_renderer = &renderer->node_renderer;
  bool passed = check_scene(renderer, scene, host, error);
  if (passed && !node_renderer->interrupted && scene->frame_count > 0 &&
      has_cold_shaders(node_renderer, scene, false))
    warm_up(renderer, scene);
  *finished = !passed || !node_renderer->interrupted;
  renderer->preparing = !*finished;
  renderer->swept &= *finished;
  return passed;
}

bool renderer_check(Renderer *renderer, const Scene *scene, const Host *host, Error *error) {
  if (!check_scene(renderer, scene, NULL, error)) return false;
  shaders_notice_unset(&renderer->node_renderer, scene, &renderer->told, host);
  return true;
}

static bool draw_passes(Renderer *renderer, const Scene *scene, const DrawList *list,
                        Error *error) {
  NodeRenderer *node_renderer = &renderer->node_renderer;
  CanvasesContext canvases = {&renderer->feedback, &renderer->sheet, node_renderer,
                              renderer->samples};
  EffectsContext effects = {&renderer->effects, &renderer->feedback, &renderer->sheet,
                            node_renderer};
  PictureExtras extras = {&renderer->overlay, .list = list};
  if (scene->offscreen.effects.count > 0)
    extras.filter = (PictureFilter){effects_draw, &effects};
  else if (renderer->effects.in_use)
    effects_free(&renderer->effects);
  feedback_begin_frame(&renderer->feedback, scene);
  bool done = canvases_draw(&renderer->canvases, &canvases, scene, error);
  done &= picture_draw(&renderer->picture, node_renderer, scene, &extras, error);
  return feedback_end_frame(&renderer->feedback, &renderer->sheet, node_renderer, error) && done;
}

bool renderer_draw(Renderer *renderer, const Scene *scene, const DrawList *overlay,
                   PictureFormat format, const Host *host, Error *error) {
  NodeRenderer *node_renderer = &renderer->node_renderer;
  begin_work(node_renderer, host);
  node_renderer->draw_calls = node_renderer->drawn_nodes = 0;
  sweep(renderer, scene);
  bool done = pictures_upload(node_renderer, scene, error);
  done &= loop_check_run(&renderer->loop_check, node_renderer, scene,
                         &node_renderer->endless_shaders, error);
  renderer->scale = format.scale > 1 ? format.scale : 1;
  TargetShape shape = {format.width * renderer->scale, format.height * renderer->scale,
                       renderer->samples, .keeps_alpha = format.keeps_alpha};
  int largest = renderer->driver.largest_texture;
  if (renderer->scale > 1 && (shape.width > largest || shape.height > largest))
    return error_set(error, FAULT_USAGE,
                     "--scale %d makes the picture %dx%d, and the graphics driver takes %d a side",
                     renderer->scale, shape.width, shape.height, largest);
  if ((!done && error->fault == FAULT_SYSTEM) ||
      !target_reshape(&renderer->picture.target, shape, error))
    return false;
  done &= instances_begin_frame(&node_renderer->instances, scene, error) &&
          draw_passes(renderer, scene, overlay, error);
  target_resolve(&renderer->picture.target);
  if (driver_ran_out_of_memory(&renderer->driver))
    return error_set(error, FAULT_SCENE, "the scene does not fit in the graphics card's memory");
  return done;
}

bool renderer_has_settled(const Renderer *renderer) { return renderer->feedback.has_settled; }

void renderer_present(Renderer *renderer) { target_present(&renderer->picture.target); }

bool renderer_read(Renderer *renderer, Bytes *pixels, Error *error) {
  const Target *target = &renderer->picture.target;
  if (!target_read(target, pixels, error)) return false;
  if (renderer->scale > 1)
    pixels_shrink(pixels, target->shape.width, target->shape.keeps_alpha ? 4 : 3, renderer->scale);
  return true;
}

void renderer_finish(Renderer *renderer) {
  (void)renderer;
  glFinish();
}
