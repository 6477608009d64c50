// Reads and writes ordinary files, and tells one version of a file from another.
#pragma once

#include "base/host.h"

// What the system says of a file, links followed. All zero if there is none.
typedef struct {
  uint64_t device, inode, mode;
  int64_t size;
  int64_t modified, changed; // in nanoseconds
} FileStamp;

enum { FILE_HASH_UNKNOWN = 0, FILE_HASH_MISSING = 1 };

typedef struct {
  FileStamp stamp;
  uint64_t hash;        // of the content, or one of the constants above
  double ambiguous_for; // seconds more in which a write might leave the stamp as it is
} FileVersion;

typedef struct {
  const char *path;
  const char *name; // what messages call it: the end of `path`
} FileName;

bool file_exists(const char *path); // a link to nothing does
bool file_is_folder(const char *path);

// As Host.read, from anywhere. Folders, pipes and devices are refused.
ReadResult file_read(const char *path, Budget *budget, Bytes *bytes, Error *error);

// The same, but it sets `version`, on failure too. With no `bytes` it only does that.
ReadResult file_read_version(FileName file, Budget *budget, Bytes *bytes, FileVersion *version,
                             Error *error);

FileStamp file_stamp(const char *path);
bool file_stamps_equal(const FileStamp *a, const FileStamp *b);
// The same for every name of one ordinary file, and 0 for anything else.
uint64_t file_identity(const FileStamp *stamp);
uint64_t file_identity_at(const char *path);

// Whether some program has the file open for writing. False where the system does not say.
bool file_has_writer(const char *path);

// Replaces the file, or what it links to, whole or not at all, and creates its folders. Devices and
// pipes, such as /dev/stdout, are written directly. Failure is a FAULT_SYSTEM.
bool file_write(const char *path, const void *bytes, size_t size, Error *error);

// The same for a file of the user's that may have several names, all of which must show the change.
// Such a one cannot be replaced, so it is overwritten, once a whole copy lies beside it.
bool file_rewrite(const char *path, const void *bytes, size_t size, Error *error);

// As file_write, but it fails if anything has that name already.
bool file_write_new(const char *path, const void *bytes, size_t size, Error *error);

// file_write in two steps. Until the second, the bytes wait beside `path` under another name.
typedef struct StagedFile StagedFile;
StagedFile *file_stage(const char *path, const void *bytes, size_t size, Error *error);
// Each frees `file`.
bool file_commit(StagedFile *file, Error *error);
void file_discard(StagedFile *file);
