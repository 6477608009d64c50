// Records never change once linked in, so the watcher needs no lock to walk them.
#include "runtime/files/file_log.h"

#include "base/hash.h"
#include "runtime/files/examples.h"

enum { MOST_FILES = 65536 };
static const FileVersion SEVERAL_VERSIONS = {.stamp.size = -1};

void file_log_free(FileLog *log) {
  for (FileRecord *record = log->first, *next = NULL; record; record = next) {
    next = record->next;
    array_free(&record->text);
    memory_free(record);
  }
  map_free(&log->latest);
}

// `text` may be NULL.
static bool append(FileLog *log, const char *path, const FileVersion *version, const Bytes *text,
                   Error *error) {
  size_t size = strlen(path) + 1;
  uint64_t key = hash_text(0, path);
  FileRecord *record = memory_zeroed(NULL, sizeof *record + size);
  if (!record || !map_put(NULL, &log->latest, key, record)) {
    memory_free(record);
    return budget_exceeded(NULL, error);
  }
  record->version = *version;
  record->key = key;
  memcpy(record->path, path, size);
  if (text && text->count < log->room &&
      bytes_append(NULL, &record->text, text->items, text->count))
    log->room -= text->count;
  *(log->last ? &log->last->next : &log->first) = record;
  log->last = record;
  return true;
}

void file_log_copy(FileLog *copy, const FileLog *log) {
  copy->room = SIZE_MAX;
  for (const FileRecord *record = log->first; record; record = record->next)
    append(copy, record->path, &record->version, record->text.items ? &record->text : NULL,
           &(Error){0});
}

void file_log_add_missing(FileLog *log, const FileLog *other) {
  for (const FileRecord *record = other->first; record; record = record->next)
    if (!map_get(&log->latest, record->key))
      append(log, record->path, &record->version, NULL, &(Error){0});
}

// `log` may be NULL.
static const FileRecord *find(const FileLog *log, const Path *path) {
  return log ? map_get(&log->latest, hash_text(0, path->text)) : NULL;
}

static bool note(FileLog *log, const Path *path, const FileVersion *version, const Bytes *text,
                 Error *error) {
  const FileRecord *earlier = find(log, path);
  if (!earlier && log->latest.count >= MOST_FILES)
    return error_set(error, FAULT_SCENE, "a scene may use at most %d files", MOST_FILES);
  if (!earlier) return append(log, path->text, version, text, error);
  // A scene that saw two contents matches neither, even if the file goes back to the first.
  bool differs = earlier->version.hash != version->hash &&
                 !file_stamps_equal(&earlier->version.stamp, &version->stamp);
  bool noted = file_stamps_equal(&earlier->version.stamp, &SEVERAL_VERSIONS.stamp);
  return !differs || noted || append(log, path->text, &SEVERAL_VERSIONS, NULL, error);
}

// It never changes, so it is not listed. `bytes` may be NULL.
static ReadResult read_example(const char *path, Budget *budget, Bytes *bytes, uint64_t *hash,
                               Error *error) {
  const Embedded *file = example_file(path);
  if (!file) {
    error_set(error, FAULT_SCENE, "cannot read '%s': there is no such file", path);
    return READ_MISSING;
  }
  *hash = hash_bytes(0, file->bytes, embedded_size(file));
  if (!bytes || bytes_append(budget, bytes, file->bytes, embedded_size(file))) return READ_OK;
  budget_exceeded(budget, error);
  return READ_FAILED;
}

ReadResult file_log_read(FileLog *log, const char *path, FileUse use, Budget *budget, Bytes *bytes,
                         Error *error) {
  if (example_part(path)) return read_example(path, budget, bytes, &(uint64_t){0}, error);
  Path located;
  if (!read_access_locate(log->access, path, &located, error)) return READ_FAILED;
  FileVersion version = {0};
  ReadResult result = READ_FAILED;
  const FileRecord *earlier = find(log->earlier, &located);
  if (earlier && earlier->text.items) {
    version = earlier->version;
    if (bytes_append(budget, bytes, earlier->text.items, earlier->text.count) ||
        budget_exceeded(budget, error))
      result = READ_OK;
  } else if (use == FILE_ASSET || read_access_allows(log->access, &located)) {
    result = file_read_version((FileName){located.text, path}, budget, bytes, &version, error);
  } else {
    version.stamp = file_stamp(located.text); // a link may yet be replaced by a file
    error_set(
        error, FAULT_SCENE,
        "cannot read '%s': it lies outside the scene's folder; permit its folder with --allow",
        path);
  }
  if (note(log, &located, &version, use == FILE_TEXT && result == READ_OK ? bytes : NULL, error))
    return result;
  array_free(bytes);
  return READ_FAILED;
}

// Many nodes may name one picture, which is then hashed only once.
static bool recall_hash(const FileLog *log, const Path *path, uint64_t *hash) {
  const FileRecord *record = find(log, path);
  if (!record || record->version.hash <= FILE_HASH_MISSING) return false;
  FileStamp stamp = file_stamp(path->text);
  *hash = record->version.hash;
  return file_stamps_equal(&stamp, &record->version.stamp);
}

ReadResult file_log_fingerprint(FileLog *log, const char *path, uint64_t *hash, Error *error) {
  if (example_part(path)) return read_example(path, NULL, NULL, hash, error);
  Path located;
  if (!read_access_locate(log->access, path, &located, error)) return READ_FAILED;
  const FileRecord *earlier = find(log->earlier, &located);
  if (earlier && earlier->version.hash > FILE_HASH_MISSING) {
    *hash = earlier->version.hash;
    return note(log, &located, &earlier->version, NULL, error) ? READ_OK : READ_FAILED;
  }
  if (recall_hash(log, &located, hash)) return READ_OK;
  FileVersion version;
  ReadResult result =
      file_read_version((FileName){located.text, path}, NULL, NULL, &version, error);
  *hash = version.hash;
  return note(log, &located, &version, NULL, error) ? result : READ_FAILED;
}

bool file_log_has(const FileLog *log, uint64_t identity) {
  for (const FileRecord *record = log->first; record && identity; record = record->next)
    if (file_identity(&record->version.stamp) == identity) return true;
  return false;
}
