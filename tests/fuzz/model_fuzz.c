// A model is refused with a message, or else is sound and within the memory that it was allowed.
// An input is a byte for the format, the model's file, and after a separator any side file.
#include "asset/model/load.h"
#include "base/hash.h"
#include "fuzz.h"

static const char *const NAMES[] = {"model.obj", "model.stl", "model.gltf", "model.glb"};
static const char SEPARATOR[] = "\n--\n";

typedef struct {
  const char *name;
  const uint8_t *model, *side;
  size_t model_size, side_size;
} Files;

static ReadResult read_file(void *context, const char *path, FileUse use, Budget *budget,
                            Bytes *bytes, Error *error) {
  (void)use;
  const Files *files = context;
  if (!strcmp(path, files->name))
    require(bytes_append(budget, bytes, files->model, files->model_size));
  else if (files->side)
    require(bytes_append(budget, bytes, files->side, files->side_size));
  else
    error_set(error, FAULT_SCENE, "no such file");
  return bytes->items ? READ_OK : READ_MISSING;
}

static ReadResult fingerprint(void *context, const char *path, uint64_t *hash, Error *error) {
  (void)context;
  (void)error;
  *hash = hash_text(0, path);
  return READ_OK;
}

static bool never_stop(void *context, Error *reason) {
  (void)context;
  (void)reason;
  return false;
}

static void take_notice(void *context, const Error *notice) {
  (void)context;
  require_message(notice, FAULT_SCENE);
}

static void require_sound(const Model *model) {
  for (size_t i = 0; i < model->parts.count; i++) {
    const ModelPart *part = &model->parts.items[i];
    require(part->parent >= -1 && part->parent < (int)i && matrix_is_affine(part->matrix));
    if (!part->geometry) continue;
    const Geometry *geometry = part->geometry;
    require(part->material < model->materials.count && geometry->size <= MEBIBYTE);
    const Indices lists[] = {geometry->triangles, geometry->lines, geometry->points};
    for (size_t list = 0; list < COUNT_OF(lists); list++)
      for (size_t at = 0; at < lists[list].count; at++)
        require(lists[list].items[at] < geometry->vertex_count);
  }
}

FUZZ_TARGET {
  if (!size) return 0;
  Files files = {NAMES[data[0] % COUNT_OF(NAMES)], data + 1, NULL, size - 1, 0};
  const uint8_t *end = memmem(files.model, files.model_size, SEPARATOR, strlen(SEPARATOR));
  if (end) {
    files.model_size = (size_t)(end - files.model);
    files.side = end + strlen(SEPARATOR);
    files.side_size = (size_t)(data + size - files.side);
  }
  Host host = {.context = &files,
               .read = read_file,
               .fingerprint = fingerprint,
               .should_stop = never_stop,
               .notice = take_notice};
  Cache cache = CACHE_EMPTY;
  Error error;
  Model *model = model_load(&cache, &host, files.name, MODEL_WHOLE, MEBIBYTE, &error);
  if (model)
    require_sound(model);
  else
    require_message(&error, FAULT_SCENE);
  model_release(model);
  cache_free(&cache);
  return 0;
}
