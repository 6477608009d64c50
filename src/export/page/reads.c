#include "export/page/reads.h"

#include "base/hash.h"
#include "platform/file.h"

void reads_note(void *context, const char *path) {
  Reads *reads = context;
  uint64_t key = hash_text(0, path);
  if (map_get(&reads->by_path, key)) return;
  char *copy = memory_copy_text(NULL, path);
  if (copy && array_push(NULL, &reads->paths, copy)) {
    reads->failed |= !map_put(NULL, &reads->by_path, key, copy) ||
                     !map_put(NULL, &reads->by_identity, file_identity_at(path), copy);
  } else {
    memory_free(copy);
    reads->failed = true;
  }
}

void reads_free(Reads *reads) {
  for (size_t i = 0; i < reads->paths.count; i++) memory_free(reads->paths.items[i]);
  array_free(&reads->paths);
  map_free(&reads->by_path);
  map_free(&reads->by_identity);
}

bool reads_include(const Reads *reads, const char *path) {
  uint64_t identity = file_identity_at(path);
  return identity && map_get(&reads->by_identity, identity);
}
