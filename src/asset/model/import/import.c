#include "asset/model/import/import.h"

#include <stdarg.h>

#include "asset/model/import/report.h"
#include "base/hash.h"
#include "scene/geometry/maps.h"

enum { EFFORT_BETWEEN_CHECKS = 4096, MOST_NOTICES_OF_A_KIND = 8 };

typedef struct {
  Image *image; // NULL if it could not be decoded
} Picture;

typedef struct {
  uint64_t hashes[MOST_NOTICES_OF_A_KIND];
  size_t count;
} NoticesGiven;

bool import_begin(Import *import, Cache *cache, const Host *host, const char *path,
                  ModelContent content, size_t memory, Error *error) {
  const size_t allowance = 64 * MEBIBYTE;
  size_t scratch = memory < (SIZE_MAX - allowance) / 2 ? 2 * memory + allowance : SIZE_MAX;
  *import = (Import){.host = host,
                     .cache = cache,
                     .path = path,
                     .content = content,
                     .model = model_create(path, error),
                     .kept.limit = memory,
                     .scratch.limit = scratch};
  return import->model;
}

static bool drop_picture(void *context, void *picture) {
  (void)context;
  image_release(((Picture *)picture)->image);
  return true;
}

static bool drop_notices(void *context, void *given) {
  (void)context;
  memory_free(given);
  return true;
}

void import_end(Import *import) {
  map_sweep(&import->pictures, drop_picture, NULL);
  map_free(&import->pictures);
  map_free(&import->charged_images);
  map_sweep(&import->notices, drop_notices, NULL);
  map_free(&import->notices);
  for (size_t i = 0; i < import->geometries.count; i++)
    geometry_release(import->geometries.items[i]);
  array_free(&import->geometries);
  for (size_t i = 0; i < import->blocks.count; i++) memory_free(import->blocks.items[i]);
  array_free(&import->blocks);
}

bool import_continue(Import *import, size_t effort, Error *error) {
  import->effort += effort;
  if (import->effort < EFFORT_BETWEEN_CHECKS) return true;
  import->effort = 0;
  return !import->host->should_stop(import->host->context, error);
}

bool import_out_of_memory(Error *error) {
  return error_set(error, FAULT_SCENE, "out of memory%s", SEE_OPTION("--memory"));
}

bool import_has_room(const Import *import, size_t count, size_t item_size, Error *error) {
  size_t left = budget_left(&import->kept);
  return count <= left / item_size ||
         error_set(error, FAULT_SCENE,
                   "out of memory: it needs %.1f MiB more, and %.1f MiB are left%s",
                   (double)count * (double)item_size / MEBIBYTE, (double)left / MEBIBYTE,
                   SEE_OPTION("--memory"));
}

static bool charge(Import *import, size_t size, Error *error) {
  return import_has_room(import, size, 1, error) && budget_charge(&import->kept, size);
}

void *import_allocate(Import *import, size_t count, size_t item_size, Error *error) {
  if (!import_continue(import, count, error)) return NULL;
  void *block = NULL;
  if (count <= SIZE_MAX / item_size) block = memory_zeroed(&import->scratch, count * item_size);
  if (!block) import_out_of_memory(error);
  return block;
}

void *import_allocate_lasting(Import *import, size_t count, size_t item_size, Error *error) {
  void *block = import_allocate(import, count, item_size, error);
  if (!block || array_push(&import->scratch, &import->blocks, block)) return block;
  memory_free(block);
  import_out_of_memory(error);
  return NULL;
}

static NoticesGiven *notices_of_kind(Import *import, const char *format) {
  uint64_t key = hash_text(0, format);
  NoticesGiven *given = map_get(&import->notices, key);
  if (given) return given;
  given = memory_zeroed(NULL, sizeof *given);
  if (given && map_put(NULL, &import->notices, key, given)) return given;
  memory_free(given);
  return NULL;
}

void import_notice(Import *import, const char *file, int line, const char *format, ...) {
  NoticesGiven *given = notices_of_kind(import, format);
  import->report_failed |= !given;
  if (!given || given->count == MOST_NOTICES_OF_A_KIND) return;
  Error notice;
  va_list arguments;
  va_start(arguments, format);
  error_set_from_list(&notice, FAULT_SCENE, format, arguments);
  va_end(arguments);
  uint64_t hash = hash_text(0, notice.message);
  for (size_t i = 0; i < given->count; i++)
    if (given->hashes[i] == hash) return;
  given->hashes[given->count++] = hash;
  error_locate(&notice, file, line);
  import->report_failed |= !report_add_notice(&import->report, &notice);
}

static bool decode(Import *import, const PictureFile *file, Picture *picture, Error *error) {
  Error cause;
  picture->image = picture_load(import->cache, file, import->kept.limit, &cause);
  if (picture->image)
    return budget_charge(&import->scratch, image_size(picture->image)) ||
           import_out_of_memory(error);
  if (cause.fault == FAULT_SYSTEM) return budget_exceeded(NULL, error); // the picture may be fine
  import_notice(import, import->path, 0, "%s", cause.message);
  return true;
}

bool import_picture(Import *import, const PictureFile *file, Image **image, Error *error) {
  const uintptr_t identity[] = {(uintptr_t)file->bytes, file->size, file->opaque};
  uint64_t key = hash_bytes(0, identity, sizeof identity);
  Picture *picture = map_get(&import->pictures, key);
  if (!picture) {
    picture = import_allocate_lasting(import, 1, sizeof *picture, error);
    if (!picture || !import_continue(import, EFFORT_BETWEEN_CHECKS, error)) return false;
    if (!map_put(&import->scratch, &import->pictures, key, picture))
      return import_out_of_memory(error);
    if (!decode(import, file, picture, error)) return false;
  }
  *image = picture->image;
  return true;
}

void vertex_lists_free(VertexLists *lists) {
  memory_free(lists->positions);
  memory_free(lists->normals);
  memory_free(lists->uvs);
  for (MapKind map = 0; map < MAP_COUNT; map++) memory_free(lists->map_uvs[map]);
  memory_free(lists->tangents);
  memory_free(lists->colors);
  memory_free(lists->indices);
}

static NamedAttribute attribute_of(const char *name, size_t width, const void *values) {
  NamedAttribute attribute = {.width = width, .values = values};
  snprintf(attribute.name, sizeof attribute.name, "%s", name);
  return attribute;
}

Geometry *import_geometry(Import *import, const VertexLists *lists, Error *error) {
  if (!import_continue(import, lists->vertex_count + lists->index_count, error)) return NULL;
  NamedAttribute attributes[MAP_COUNT + 1];
  MeshLists borrowed = {.mode = lists->mode,
                        .vertex_count = lists->vertex_count,
                        .positions = lists->positions,
                        .normals = lists->normals,
                        .uvs = lists->uvs,
                        .attributes = attributes,
                        .colors = lists->colors,
                        .linear_colors = lists->linear_colors,
                        .indices = lists->indices,
                        .index_count = lists->index_count};
  for (MapKind map = 0; map < MAP_COUNT; map++)
    if (lists->map_uvs[map])
      attributes[borrowed.attribute_count++] =
          attribute_of(MAP_UV_NAMES[map], 2, lists->map_uvs[map]);
  if (lists->tangents)
    attributes[borrowed.attribute_count++] = attribute_of(MAP_TANGENT_NAME, 4, lists->tangents);
  Geometry *geometry = geometry_from_lists(&borrowed, budget_left(&import->kept), error);
  if (!geometry) return NULL;
  if (array_push(&import->scratch, &import->geometries, geometry))
    return charge(import, geometry->size, error) ? geometry : NULL;
  geometry_release(geometry);
  import_out_of_memory(error);
  return NULL;
}

static bool charge_image(Import *import, Image *image, Error *error) {
  if (!image || map_get(&import->charged_images, image->hash)) return true;
  if (!map_put(&import->scratch, &import->charged_images, image->hash, image))
    return import_out_of_memory(error);
  return charge(import, image_memory(image), error);
}

bool import_add_material(Import *import, const ModelMaterial *material, size_t *index,
                         Error *error) {
  if (!charge(import, sizeof *material, error) || !charge_image(import, material->image, error))
    return false;
  for (MapKind map = 0; map < MAP_COUNT; map++)
    if (!charge_image(import, material->maps[map].image, error)) return false;
  *index = import->model->materials.count;
  if (!array_push(NULL, &import->model->materials, *material)) return budget_exceeded(NULL, error);
  if (material->image) image_retain(material->image);
  for (MapKind map = 0; map < MAP_COUNT; map++)
    if (material->maps[map].image) image_retain(material->maps[map].image);
  return true;
}

static bool is_finite(const mat4s *matrix) {
  for (int i = 0; i < 16; i++)
    if (!isfinite(matrix->raw[i / 4][i % 4])) return false;
  return true;
}

bool import_add_part(Import *import, const NewPart *part, Error *error) {
  Model *model = import->model;
  size_t name_size = part->name ? strlen(part->name) : 0;
  if (!is_finite(&part->matrix))
    return error_set(error, FAULT_SCENE, "it is damaged: a node's transform is not finite");
  if (model->parts.count == INT32_MAX) return import_out_of_memory(error);
  if (!import_continue(import, 1, error) || !charge(import, sizeof(ModelPart) + name_size, error))
    return false;
  int index = (int)model->parts.count;
  if (!array_push(NULL, &model->parts, (ModelPart){.parent = part->parent, .matrix = part->matrix}))
    return budget_exceeded(NULL, error);
  ModelPart *added = &model->parts.items[index];
  if (name_size) added->name = memory_copy_text(NULL, part->name);
  if (name_size && !added->name) return budget_exceeded(NULL, error);
  if (part->piece_count == 1) {
    added->geometry = geometry_retain(part->pieces[0].geometry);
    added->material = part->pieces[0].material;
    return true;
  }
  for (size_t i = 0; i < part->piece_count; i++) {
    NewPart child = {NULL, index, glms_mat4_identity(), &part->pieces[i], 1};
    if (!import_add_part(import, &child, error)) return false;
  }
  return true;
}
