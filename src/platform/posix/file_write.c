#include "platform/posix/file_write.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/file.h"
#include "platform/posix/errno_text.h"

enum {
  WRITE_FLAGS = O_WRONLY | O_CLOEXEC | O_NOCTTY,
  NEW_FILE_MODE = 0666,
  NEW_FOLDER_MODE = 0777
};

// Blames errno.
static bool fail(const char *path, Error *error) {
  return error_set(error, FAULT_SYSTEM, "cannot write '%s': %s", path, errno_text(errno).text);
}

bool folders_make(Path path, unsigned mode) {
  for (char *slash = strchr(path.text, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    if (path.text[0] && access(path.text, F_OK) && mkdir(path.text, mode) && errno != EEXIST)
      return false;
    *slash = '/';
  }
  return true;
}

static bool prepare(Draft *draft, const char *path, Error *error) {
  *draft = (Draft){.descriptor = -1};
  if (strlen(path) >= sizeof draft->name.text) {
    errno = ENAMETOOLONG;
    return fail(path, error);
  }
  memcpy(draft->name.text, path, strlen(path));
  draft->target = draft->path = draft->name;
  return folders_make(draft->name, NEW_FOLDER_MODE) || fail(path, error);
}

// These lead to a file that is already open, which a rename would take from under its owner.
static bool names_a_stream(const char *path) {
  const char *const starts[] = {"/dev/std", "/dev/fd/", "/proc/self/fd/"};
  for (size_t i = 0; i < COUNT_OF(starts); i++)
    if (!strncmp(path, starts[i], strlen(starts[i]))) return true;
  return false;
}

// Its name is short, whatever the target's.
static int open_draft(Draft *draft) {
  static atomic_uint drafts;
  while (true) {
    char name[64];
    snprintf(name, sizeof name, ".mooncube-%d-%u.tmp", getpid(), drafts++);
    Error error;
    errno = ENAMETOOLONG;
    if (!path_beside(&draft->path, draft->target.text, name, &error)) return -1;
    int descriptor = open(draft->path.text, WRITE_FLAGS | O_CREAT | O_EXCL, NEW_FILE_MODE);
    if (descriptor >= 0 || errno != EEXIST) return descriptor;
  }
}

bool draft_begin(Draft *draft, const char *path, Error *error) {
  if (!prepare(draft, path, error)) return false;
  struct stat old;
  bool exists = !stat(path, &old);
  if (!exists && errno != ENOENT) return fail(path, error);
  draft->direct = exists && (!S_ISREG(old.st_mode) || names_a_stream(path));
  bool replaces = exists && !draft->direct;
  if (replaces && (access(path, W_OK) || !realpath(path, draft->target.text)))
    return fail(path, error);
  draft->descriptor = draft->direct ? open(path, WRITE_FLAGS | O_APPEND) : open_draft(draft);
  if (draft->descriptor < 0) return fail(path, error);
  if (!replaces) return true;
  // Only an administrator can keep another's file theirs, but any member can keep its group.
  (void)(fchown(draft->descriptor, old.st_uid, old.st_gid) &&
         fchown(draft->descriptor, (uid_t)-1, old.st_gid));
  fchmod(draft->descriptor, old.st_mode & ACCESSPERMS);
  return true;
}

bool draft_commit(Draft *draft, Error *error) {
  bool done =
      !close(draft->descriptor) && (draft->direct || !rename(draft->path.text, draft->target.text));
  draft->descriptor = -1;
  if (done) return true;
  fail(draft->name.text, error);
  if (!draft->direct) unlink(draft->path.text);
  return false;
}

void draft_abandon(Draft *draft) {
  if (draft->descriptor < 0) return;
  close(draft->descriptor);
  draft->descriptor = -1;
  if (!draft->direct) unlink(draft->path.text);
}

// If it fails, the draft has been abandoned.
static bool draft_fill(Draft *draft, const char *bytes, size_t size, Error *error) {
  for (size_t done = 0; done < size;) {
    ssize_t written = write(draft->descriptor, bytes + done, size - done);
    if (written > 0) done += (size_t)written;
    if (written >= 0 || errno == EINTR) continue;
    fail(draft->name.text, error);
    draft_abandon(draft);
    return false;
  }
  return true;
}

static bool complete(Draft *draft, const char *bytes, size_t size, Error *error) {
  return draft_fill(draft, bytes, size, error) && draft_commit(draft, error);
}

bool file_write(const char *path, const void *bytes, size_t size, Error *error) {
  Draft draft;
  return draft_begin(&draft, path, error) && complete(&draft, bytes, size, error);
}

bool file_write_durably(const char *path, const void *bytes, size_t size, Error *error) {
  Draft draft;
  if (!draft_begin(&draft, path, error) || !draft_fill(&draft, bytes, size, error)) return false;
  if (draft.direct || !fsync(draft.descriptor)) return draft_commit(&draft, error);
  fail(path, error);
  draft_abandon(&draft);
  return false;
}

// The room is claimed first, so that a full disk fails before any byte has changed.
static bool overwrite(const char *path, const char *bytes, size_t size, Error *error) {
  Draft file;
  if (!prepare(&file, path, error)) return false;
  file.direct = true;
  file.descriptor = open(path, WRITE_FLAGS);
  if (file.descriptor < 0) return fail(path, error);
  errno = size ? posix_fallocate(file.descriptor, 0, (off_t)size) : 0;
  bool done = (!errno || fail(path, error)) && draft_fill(&file, bytes, size, error) &&
              (!ftruncate(file.descriptor, (off_t)size) || fail(path, error));
  if (!done) draft_abandon(&file);
  return done && draft_commit(&file, error);
}

bool file_rewrite(const char *path, const void *bytes, size_t size, Error *error) {
  struct stat old;
  if (stat(path, &old) || !S_ISREG(old.st_mode) || old.st_nlink < 2)
    return file_write_durably(path, bytes, size, error);
  StagedFile *copy = file_stage(path, bytes, size, error);
  if (!copy) return false;
  bool done = overwrite(path, bytes, size, error);
  file_discard(copy);
  return done;
}

// There is nothing to keep, so the file is its own draft.
bool file_write_new(const char *path, const void *bytes, size_t size, Error *error) {
  Draft draft;
  if (!prepare(&draft, path, error)) return false;
  draft.descriptor = open(path, WRITE_FLAGS | O_CREAT | O_EXCL, NEW_FILE_MODE);
  return draft.descriptor < 0 ? fail(path, error) : complete(&draft, bytes, size, error);
}

// Far smaller than a Draft, and with no descriptor, since there may be thousands.
struct StagedFile {
  char *path, *target;
  bool direct;
};

static void free_staged(StagedFile *file) {
  memory_free(file->path);
  memory_free(file->target);
  memory_free(file);
}

StagedFile *file_stage(const char *path, const void *bytes, size_t size, Error *error) {
  Draft draft;
  if (!draft_begin(&draft, path, error) || !draft_fill(&draft, bytes, size, error)) return NULL;
  StagedFile *file = memory_require(NULL, sizeof *file, error);
  if (!file) {
    draft_abandon(&draft);
    return NULL;
  }
  *file = (StagedFile){memory_copy_text(NULL, draft.path.text),
                       memory_copy_text(NULL, draft.target.text), draft.direct};
  if (!close(draft.descriptor) && file->path && file->target) return file;
  fail(path, error);
  if (!draft.direct) unlink(draft.path.text);
  free_staged(file);
  return NULL;
}

bool file_commit(StagedFile *file, Error *error) {
  if (file->direct || !rename(file->path, file->target)) {
    free_staged(file);
    return true;
  }
  fail(file->target, error);
  file_discard(file);
  return false;
}

void file_discard(StagedFile *file) {
  if (!file->direct) unlink(file->path);
  free_staged(file);
}
