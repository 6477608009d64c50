#include "asset/model/load.h"

#include "asset/model/gltf/gltf.h"
#include "asset/model/import/report.h"
#include "asset/model/obj/obj.h"
#include "asset/model/stl.h"
#include "base/hash.h"
#include "base/path.h"

typedef bool Reader(Import *import, ImportFile *file, Error *error);

static Reader *reader_for(const char *path) {
  if (path_has_extension(path, ".obj")) return obj_import;
  if (path_has_extension(path, ".stl")) return stl_import;
  if (path_has_extension(path, ".gltf") || path_has_extension(path, ".glb")) return gltf_import;
  return NULL;
}

static bool read_model(Import *import, Reader *reader, Error *error) {
  ImportFile *file = import_read_model(import, error);
  if (!file || !reader(import, file, error)) return false;
  if (import->report_failed) return budget_exceeded(NULL, error);
  return import->geometries.count || import->content == MODEL_FINISH ||
         error_set(error, FAULT_SCENE, "it holds nothing to draw");
}

// The caller releases the asset, on failure too.
static bool obtain(Cache *cache, const Host *host, const char *path, ModelContent content,
                   size_t memory, Asset *asset, Error *error) {
  Reader *reader = reader_for(path);
  if (!reader)
    return error_set(error, FAULT_SCENE, "a model must be an .obj, .gltf, .glb or .stl file");
  // By its path, since the same bytes elsewhere have other side files.
  uint64_t key = hash_text(UINT64_MAX - content, path);
  CacheResult found = cache_find(cache, key, asset);
  if (found && asset->size <= memory && report_is_current(&asset->report, host)) {
    if (found == CACHE_FIRST_HIT) report_give_notices(&asset->report, host);
    return true;
  }
  asset_release(asset);
  Import import;
  bool done = import_begin(&import, cache, host, path, content, memory, error) &&
              read_model(&import, reader, error);
  *asset = (Asset){.model = import.model, .report = import.report, .size = import.kept.used};
  import_files_free(&import);
  import_end(&import);
  if (!done) return false;
  cache_store(cache, key, asset);
  report_give_notices(&asset->report, host);
  return true;
}

Model *model_load(Cache *cache, const Host *host, const char *path, ModelContent content,
                  size_t memory, Error *error) {
  if (host->fingerprint(host->context, path, &(uint64_t){0}, error) != READ_OK) return NULL;
  Asset asset = {0};
  Model *model = NULL;
  if (obtain(cache, host, path, content, memory, &asset, error))
    model = model_retain(asset.model);
  else if (!error->line)
    error_set(error, error->fault, "cannot load the model '%s': %s", path, error->message);
  asset_release(&asset);
  return model;
}
