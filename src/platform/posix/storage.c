#include "platform/storage.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/text.h"
#include "platform/file.h"
#include "platform/posix/errno_text.h"
#include "platform/posix/file_write.h"

enum { PRIVATE_FOLDER_MODE = 0700 };

static const struct {
  const char *variable, *in_home;
} AREAS[STORAGE_AREAS] = {
    [STORAGE_STATE] = {"XDG_STATE_HOME", ".local/state"},
    [STORAGE_DATA] = {"XDG_DATA_HOME", ".local/share"},
};

// The specification has a relative path ignored.
static bool find_area(StorageArea area, Path *folder) {
  const char *chosen = getenv(AREAS[area].variable), *home = getenv("HOME");
  Error error;
  if (chosen && chosen[0] == '/') return path_inside(folder, chosen, "mooncube", &error);
  return home && home[0] == '/' && path_inside(folder, home, AREAS[area].in_home, &error) &&
         path_inside(folder, folder->text, "mooncube", &error);
}

// The file may be yet to be written.
static Path real_path_of(const char *scene) {
  Path real, folder;
  Error error;
  if (realpath(scene, real.text)) return real;
  if (path_beside(&folder, scene, ".", &error) && realpath(folder.text, real.text) &&
      path_inside(&folder, real.text, path_name(scene), &error))
    return folder;
  text_copy(real.text, sizeof real.text, scene, strlen(scene));
  return real;
}

// Something for people to know it by, and then a hash of the whole path.
static void name_place(Path path, char *name, size_t capacity) {
  uint64_t hash = hash_text(0, path.text);
  char *slash = strrchr(path.text, '/'), known_as[48];
  if (slash && !strcmp(slash, "/main.lua")) *slash = '\0';
  const char *last = path_name(path.text);
  text_copy(known_as, sizeof known_as, last, strcspn(last, "."));
  snprintf(name, capacity, "%s-%016" PRIx64, known_as[0] ? known_as : "scene", hash);
}

void storage_open(Storage *storage, StorageArea area, const char *scene, bool is_file) {
  Path path, folder;
  char name[80];
  text_copy(path.text, sizeof path.text, scene, strlen(scene));
  name_place(is_file ? real_path_of(scene) : path, name, sizeof name);
  Error error;
  if (!find_area(area, &folder) || !path_inside(&storage->place, folder.text, name, &error))
    storage->place.text[0] = '\0';
}

Path storage_describe(const Storage *storage, const char *name) {
  Path path;
  Error error;
  if (!storage->place.text[0] || !path_inside(&path, storage->place.text, name, &error))
    path.text[0] = '\0';
  return path;
}

ReadResult storage_read(const Storage *storage, const char *name, size_t most, Bytes *bytes,
                        Error *error) {
  Path path = storage_describe(storage, name);
  if (access(path.text, F_OK) && (errno == ENOENT || errno == ENOTDIR)) return READ_MISSING;
  if ((uint64_t)file_stamp(path.text).size > most) {
    error_set(error, FAULT_SYSTEM, "cannot read '%s': it is too large", path.text);
    return READ_FAILED;
  }
  ReadResult result = file_read(path.text, NULL, bytes, error);
  error->fault = FAULT_SYSTEM;
  return result;
}

static bool fail(const Path *path, Error *error) {
  return error_set(error, FAULT_SYSTEM, "cannot write '%s': %s", path->text,
                   errno_text(errno).text);
}

bool storage_write(const Storage *storage, const char *name, const Bytes *bytes, Error *error) {
  Path path = storage_describe(storage, name);
  if (!path.text[0]) return error_set(error, FAULT_SYSTEM, "there is no home folder; set HOME");
  if (!folders_make(path, PRIVATE_FOLDER_MODE)) return fail(&path, error);
  return file_write_durably(path.text, bytes->items, bytes->count, error);
}

bool storage_rename(const Storage *storage, const char *name, const char *new_name, Error *error) {
  Path path = storage_describe(storage, name), new_path = storage_describe(storage, new_name);
  return !rename(path.text, new_path.text) || fail(&new_path, error);
}

void storage_remove(const Storage *storage, const char *name) {
  Path path = storage_describe(storage, name);
  if (name[0]) unlink(path.text);
}

void storage_list(const Storage *storage, const char *prefix,
                  void (*visit)(void *context, const char *name), void *context) {
  DIR *folder = opendir(storage->place.text);
  if (!folder) return;
  for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
    if (!strncmp(entry->d_name, prefix, strlen(prefix)) &&
        strlen(entry->d_name) < sizeof(StorageName))
      visit(context, entry->d_name);
  closedir(folder);
}
