#include "asset/assets.h"

#include <string.h>
#include <strings.h>

#include "asset/image/picture.h"
#include "asset/model/load.h"
#include "asset/sound/load.h"
#include "base/embedded.h"
#include "base/suggest.h"

static const char BUILTIN[] = "builtin:";
static const char *const BUILTIN_NAMES[] = {"crate", "moon", "checker", "uv"};

struct Assets {
  Cache cache;
};

Assets *assets_create(Error *error) {
  Assets *assets = memory_copy(NULL, &(Assets){CACHE_EMPTY}, sizeof *assets);
  if (!assets) budget_exceeded(NULL, error);
  return assets;
}

void assets_destroy(Assets *assets) {
  if (assets) cache_free(&assets->cache);
  memory_free(assets);
}

static bool is_builtin(const char *path) { return !strncasecmp(path, BUILTIN, strlen(BUILTIN)); }

static const Embedded *find_builtin(const char *name, Error *error) {
  Suggestion suggestion = {.typed = name};
  for (size_t i = 0; i < COUNT_OF(BUILTIN_NAMES); i++) {
    suggestion_offer(&suggestion, BUILTIN_NAMES[i]);
    if (strcasecmp(name, BUILTIN_NAMES[i]) != 0) continue;
    char file[64];
    snprintf(file, sizeof file, "assets/%s.png", BUILTIN_NAMES[i]);
    return embedded_find(file);
  }
  error_set(error, FAULT_SCENE, "there is no built-in picture '%s'%s", name,
            suggestion.best ? suggestion_hint(&suggestion) : "; try crate, moon, checker or uv");
  return NULL;
}

Image *assets_image(Assets *assets, const Host *host, const char *path, size_t memory,
                    Error *error) {
  if (!is_builtin(path)) return picture_load_path(&assets->cache, host, path, memory, error);
  const Embedded *embedded = find_builtin(path + strlen(BUILTIN), error);
  if (!embedded) return NULL;
  PictureFile file = {.name = path, .bytes = embedded->bytes, .size = embedded_size(embedded)};
  return picture_load(&assets->cache, &file, memory, error);
}

Model *assets_model(Assets *assets, const Host *host, const char *path, ModelContent content,
                    size_t memory, Error *error) {
  if (!is_builtin(path)) return model_load(&assets->cache, host, path, content, memory, error);
  error_set(error, FAULT_SCENE, "cannot load the model '%s': only pictures are built in", path);
  return NULL;
}

bool assets_finish_models(Assets *assets, const Host *host, Scene *scene, Error *error) {
  for (size_t i = 0; i < scene->resources.all.count; i++) {
    const Resource *resource = scene->resources.all.items[i];
    const DeferredMaps *deferred = NULL;
    while (resource->kind == RESOURCE_MATERIAL &&
           (deferred = material_deferred_maps((const Material *)resource))) {
      if (host->allow_for_loading) host->allow_for_loading(host->context);
      Model *finish = assets_model(assets, host, deferred->path, MODEL_FINISH,
                                   budget_left(scene->budget), error);
      bool done = finish && model_give_finish(scene, finish, error);
      model_release(finish);
      if (!done) return false;
    }
  }
  return true;
}

Samples *assets_sound(Assets *assets, const Host *host, const char *path, size_t memory,
                      Error *error) {
  if (!is_builtin(path)) return samples_load(&assets->cache, host, path, memory, error);
  error_set(error, FAULT_SCENE, "cannot load the sound '%s': only pictures are built in", path);
  return NULL;
}

void assets_sweep(Assets *assets) { cache_sweep(&assets->cache); }
