#include "asset/image/picture.h"

#include "base/hash.h"

static Image *name_failure(const char *name, Error *error) {
  error_set(error, error->fault, "cannot load the picture '%s': %s", name, error->message);
  return NULL;
}

// What a limit refuses must not depend on what was loaded before.
static Image *if_it_fits(Image *image, const char *name, size_t memory, Error *error) {
  if (image_fits(image->width, image->height, image->radiance ? memory / 2 : memory, error))
    return image;
  image_release(image);
  return name_failure(name, error);
}

Image *picture_load(Cache *cache, const PictureFile *file, size_t memory, Error *error) {
  uint64_t key = hash_bytes(file->opaque, file->bytes, file->size);
  Asset asset = {0};
  if (cache_find(cache, key, &asset)) return if_it_fits(asset.image, file->name, memory, error);
  asset.image = picture_decode(file, memory, error);
  if (!asset.image) return name_failure(file->name, error);
  asset.size = image_memory(asset.image);
  cache_store(cache, key, &asset);
  return asset.image;
}

Image *picture_load_path(Cache *cache, const Host *host, const char *path, size_t memory,
                         Error *error) {
  uint64_t key = 0;
  if (host->fingerprint(host->context, path, &key, error) != READ_OK) return NULL;
  Asset asset = {0};
  if (cache_find(cache, key, &asset)) return if_it_fits(asset.image, path, memory, error);

  Budget budget = {.limit = memory};
  Bytes bytes = {0};
  if (host->read(host->context, path, FILE_ASSET, &budget, &bytes, error) != READ_OK) return NULL;
  PictureFile file = {.name = path, .bytes = bytes.items, .size = bytes.count};
  Image *image = picture_load(cache, &file, memory, error);
  array_free(&bytes);
  return image;
}
