#include "platform/file.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/magic.h>
#include <signal.h>
#include <strings.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <time.h>
#include <unistd.h>

// The streaming state's size is not part of the shared library's interface.
#define XXH_INLINE_ALL
#include "base/hash.h"
#include "base/path.h"
#include "platform/common/file_report.h"
#include "platform/posix/errno_text.h"

enum { CHUNK_SIZE = 1 << 16, NANOSECONDS = 1000000000 };

// Non-blocking, in case the file has just become a pipe.
enum { READ_FLAGS = O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY };

// No asset comes near this, hashing more would hang the program, and it fits any size_t.
#define LARGEST_FILE ((int64_t)UINT32_MAX - 1)

bool file_exists(const char *path) { return !lstat(path, &(struct stat){0}); }
bool file_is_folder(const char *path) { return S_ISDIR(file_stamp(path).mode); }

static int64_t nanoseconds(struct timespec time) {
  return (int64_t)((uint64_t)time.tv_sec * NANOSECONDS + (uint64_t)time.tv_nsec);
}

static FileStamp stamp_of(const struct stat *status) {
  FileStamp stamp = {.device = status->st_dev, .inode = status->st_ino, .mode = status->st_mode};
  if (!S_ISREG(status->st_mode)) return stamp; // what happens inside a folder is no change
  stamp.size = status->st_size;
  stamp.modified = nanoseconds(status->st_mtim);
  stamp.changed = nanoseconds(status->st_ctim);
  return stamp;
}

FileStamp file_stamp(const char *path) {
  struct stat status;
  return stat(path, &status) ? (FileStamp){0} : stamp_of(&status);
}

uint64_t file_identity(const FileStamp *stamp) {
  return S_ISREG(stamp->mode) ? hash_bytes(stamp->device, &stamp->inode, sizeof stamp->inode) : 0;
}

// File times advance in ticks: the kernel's, or up to two seconds where they are whole seconds.
static double ambiguous_time(const FileStamp *stamp) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  double tick = stamp->changed % NANOSECONDS ? 0.025 : 2.025;
  return (double)(nanoseconds(now) - stamp->changed) / NANOSECONDS < tick ? tick : 0;
}

// The file's name as the disk spells it, if only its letter case is wrong. Scenes that were written
// on Windows or macOS often have that mistake.
static bool find_in_any_case(FileName file, Path *name) {
  char pattern[4 * sizeof name->text] = "", *end = pattern;
  size_t size = strlen(file.path), start = size - strlen(file.name);
  if (size >= sizeof name->text || size - start > 255) return false; // glob recurses at each folder
  for (size_t i = 0; i < size; i++) {
    int letter = (unsigned char)file.path[i];
    if (i >= start && isalpha(letter))
      end += snprintf(end, 5, "[%c%c]", tolower(letter), toupper(letter));
    else
      end += snprintf(end, 3, strchr("*?[\\", letter) ? "\\%c" : "%c", letter);
  }
  glob_t matches = {0};
  bool found = !glob(pattern, 0, NULL, &matches) && strcmp(matches.gl_pathv[0], file.path) != 0 &&
               !strcasecmp(matches.gl_pathv[0], file.path);
  if (found) snprintf(name->text, sizeof name->text, "%s", matches.gl_pathv[0] + start);
  globfree(&matches);
  return found;
}

// Reads no more than the stamp's size, so it ends even if the file keeps growing.
static ReadResult read_content(int descriptor, FileName file, Budget *budget, Bytes *bytes,
                               FileVersion *version, Error *error) {
  size_t left = (size_t)version->stamp.size;
  if (bytes && !(array_reserve(budget, bytes, left + 1) && bytes_append(budget, bytes, "", 0)))
    return file_report_too_large(file, budget, error);
  XXH3_state_t hash;
  XXH3_64bits_reset(&hash);
  char chunk[CHUNK_SIZE];
  while (left > 0) {
    ssize_t size = read(descriptor, chunk, left < sizeof chunk ? left : sizeof chunk);
    if (size == 0) break;
    if (size < 0 && errno == EINTR) continue;
    if (size < 0) return file_refuse(file, errno_text(errno).text, error);
    XXH3_64bits_update(&hash, chunk, (size_t)size);
    if (bytes && !bytes_append(budget, bytes, chunk, (size_t)size))
      return file_report_too_large(file, budget, error);
    left -= (size_t)size;
  }
  version->hash = XXH3_64bits_digest(&hash);
  return READ_OK;
}

static ReadResult report_errno(FileName file, FileVersion *version, Error *error) {
  if (errno != ENOENT && errno != ENOTDIR) return file_refuse(file, errno_text(errno).text, error);
  *version = (FileVersion){.hash = FILE_HASH_MISSING};
  Path found;
  return file_report_missing(file, find_in_any_case(file, &found) ? found.text : NULL, error);
}

ReadResult file_read_version(FileName file, Budget *budget, Bytes *bytes, FileVersion *version,
                             Error *error) {
  *version = (FileVersion){0};
  struct stat status;
  if (stat(file.path, &status)) return report_errno(file, version, error);
  // Stamped before it is read, so that a write in between shows as a later change.
  version->stamp = stamp_of(&status);
  version->ambiguous_for = ambiguous_time(&version->stamp);
  if (S_ISDIR(status.st_mode)) return file_refuse(file, "it is a folder", error);
  if (!S_ISREG(status.st_mode))
    return file_refuse(file, "it is a pipe or a device, not a file", error);
  if (status.st_size > LARGEST_FILE) return file_refuse(file, "it is larger than 4 GiB", error);

  int descriptor = open(file.path, READ_FLAGS);
  if (descriptor < 0) return report_errno(file, version, error);
  ReadResult result = read_content(descriptor, file, budget, bytes, version, error);
  close(descriptor);
  if (result != READ_OK && bytes) array_free(bytes);
  return result;
}

// These refuse a lease whether or not there is a writer.
static bool is_on_network(int descriptor) {
  struct statfs system;
  if (fstatfs(descriptor, &system)) return false;
  uint32_t type = (uint32_t)system.f_type;
  return type == NFS_SUPER_MAGIC || type == CIFS_SUPER_MAGIC || type == SMB2_SUPER_MAGIC;
}

// The kernel grants a read lease only on a file that has no writer.
bool file_has_writer(const char *path) {
  int descriptor = S_ISREG(file_stamp(path).mode) ? open(path, READ_FLAGS) : -1;
  if (descriptor < 0) return false;
  // A writer that comes during the lease sends a signal, and the usual one would kill us.
  fcntl(descriptor, F_SETSIG, SIGURG);
  bool busy = fcntl(descriptor, F_SETLEASE, F_RDLCK) && errno == EAGAIN;
  fcntl(descriptor, F_SETLEASE, F_UNLCK);
  busy = busy && !is_on_network(descriptor);
  close(descriptor);
  return busy;
}
