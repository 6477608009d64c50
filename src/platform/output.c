#include "platform/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "platform/cause.h"

enum {
  WRITE_FLAGS = O_WRONLY | O_CLOEXEC | O_NOCTTY,
  NEW_FILE_MODE = 0666,
  NEW_FOLDER_MODE = 0777
};

// Blames errno.
static bool fail(const char *path, Error *error) {
  return error_set(error, FAULT_SYSTEM, "cannot write '%s': %s", path, cause_of(errno).text);
}

static bool make_folders(Path path) {
  for (char *slash = strchr(path.text, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    if (path.text[0] && access(path.text, F_OK) && mkdir(path.text, NEW_FOLDER_MODE) &&
        errno != EEXIST)
      return false;
    *slash = '/';
  }
  return true;
}

static bool prepare(Output *output, const char *path, Error *error) {
  *output = (Output){.descriptor = -1};
  if (strlen(path) >= sizeof output->name.text) {
    errno = ENAMETOOLONG;
    return fail(path, error);
  }
  memcpy(output->name.text, path, strlen(path));
  output->target = output->draft = output->name;
  return make_folders(output->name) || fail(path, error);
}

// These lead to a file that is already open, which a rename would take from under its owner.
static bool names_a_stream(const char *path) {
  const char *const starts[] = {"/dev/std", "/dev/fd/", "/proc/self/fd/"};
  for (size_t i = 0; i < COUNT_OF(starts); i++)
    if (!strncmp(path, starts[i], strlen(starts[i]))) return true;
  return false;
}

// Its name is short, whatever the target's.
static int open_draft(Output *output) {
  for (unsigned attempt = 0;; attempt++) {
    char name[64];
    snprintf(name, sizeof name, ".mooncube-%d-%u.tmp", getpid(), attempt);
    Error error;
    errno = ENAMETOOLONG;
    if (!path_beside(&output->draft, output->target.text, name, &error)) return -1;
    int descriptor = open(output->draft.text, WRITE_FLAGS | O_CREAT | O_EXCL, NEW_FILE_MODE);
    if (descriptor >= 0 || errno != EEXIST) return descriptor;
  }
}

bool output_begin(Output *output, const char *path, Error *error) {
  if (!prepare(output, path, error)) return false;
  struct stat old;
  bool exists = !stat(path, &old);
  if (!exists && errno != ENOENT) return fail(path, error);
  output->direct = exists && (!S_ISREG(old.st_mode) || names_a_stream(path));
  bool replaces = exists && !output->direct;
  if (replaces && (access(path, W_OK) || !realpath(path, output->target.text)))
    return fail(path, error);
  output->descriptor = output->direct ? open(path, WRITE_FLAGS | O_APPEND) : open_draft(output);
  if (output->descriptor < 0) return fail(path, error);
  if (replaces) fchmod(output->descriptor, old.st_mode & ACCESSPERMS);
  return true;
}

static bool append(Output *output, const void *bytes, size_t size, Error *error) {
  for (size_t done = 0; done < size;) {
    ssize_t written = write(output->descriptor, (const char *)bytes + done, size - done);
    if (written < 0 && errno != EINTR) return fail(output->name.text, error);
    if (written > 0) done += (size_t)written;
  }
  return true;
}

bool output_commit(Output *output, Error *error) {
  bool done = !close(output->descriptor) &&
              (output->direct || !rename(output->draft.text, output->target.text));
  output->descriptor = -1;
  if (done) return true;
  fail(output->name.text, error);
  if (!output->direct) unlink(output->draft.text);
  return false;
}

void output_abandon(Output *output) {
  if (output->descriptor < 0) return;
  close(output->descriptor);
  output->descriptor = -1;
  if (!output->direct) unlink(output->draft.text);
}

static bool complete(Output *output, const void *bytes, size_t size, Error *error) {
  if (append(output, bytes, size, error)) return output_commit(output, error);
  output_abandon(output);
  return false;
}

bool output_write(const char *path, const void *bytes, size_t size, Error *error) {
  Output output;
  return output_begin(&output, path, error) && complete(&output, bytes, size, error);
}

// There is nothing to keep, so the file is its own draft.
bool output_write_new(const char *path, const void *bytes, size_t size, Error *error) {
  Output output;
  if (!prepare(&output, path, error)) return false;
  output.descriptor = open(path, WRITE_FLAGS | O_CREAT | O_EXCL, NEW_FILE_MODE);
  return output.descriptor < 0 ? fail(path, error) : complete(&output, bytes, size, error);
}

bool output_has_terminal(void) { return isatty(STDERR_FILENO); }
