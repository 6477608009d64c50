// A piece's key is its area and its name. The page keeps each scene's keys apart.
#include "platform/storage.h"

#include <string.h>

#include "platform/web/page.h"

void storage_open(Storage *storage, StorageArea area, const char *scene, bool is_file) {
  (void)scene;
  (void)is_file;
  storage->place = area == STORAGE_DATA ? (Path){"data/"} : (Path){"state/"};
}

Path storage_describe(const Storage *storage, const char *name) {
  Path key;
  snprintf(key.text, sizeof key.text, "%s%s", storage->place.text, name);
  return key;
}

ReadResult storage_read(const Storage *storage, const char *name, size_t most, Bytes *bytes,
                        Error *error) {
  Path key = storage_describe(storage, name);
  int size = page_values_size(key.text);
  if (size == PAGE_MISSING) return READ_MISSING;
  if ((size_t)size > most || !array_reserve(NULL, bytes, (size_t)size + 1)) {
    error_set(error, FAULT_SYSTEM, "cannot read '%s': it is too large", key.text);
    return READ_FAILED;
  }
  bytes->count = page_values_read(key.text, bytes->items, (size_t)size);
  return READ_OK;
}

bool storage_write(const Storage *storage, const char *name, const Bytes *bytes, Error *error) {
  return page_values_write(storage_describe(storage, name).text, bytes->items, bytes->count) ||
         error_set(error, FAULT_SYSTEM, "the browser's storage is full, or turned off");
}

bool storage_rename(const Storage *storage, const char *name, const char *new_name, Error *error) {
  Bytes bytes = {0};
  bool done = storage_read(storage, name, SIZE_MAX, &bytes, error) != READ_FAILED &&
              storage_write(storage, new_name, &bytes, error);
  if (done) storage_remove(storage, name);
  array_free(&bytes);
  return done;
}

void storage_remove(const Storage *storage, const char *name) {
  page_values_remove(storage_describe(storage, name).text);
}

void storage_list(const Storage *storage, const char *prefix,
                  void (*visit)(void *context, const char *name), void *context) {
  Path start = storage_describe(storage, prefix), key = start;
  while (page_values_next_key(key.text, sizeof key.text) &&
         !strncmp(key.text, start.text, strlen(start.text)))
    visit(context, key.text + strlen(storage->place.text));
}
