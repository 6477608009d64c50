// One scene's way to its files. It keeps the scene to its read access, and lists every file read or
// tried, for the watcher. One thread at a time may read through it while another watches.
#pragma once

#include "base/map.h"
#include "platform/file.h"
#include "platform/read_access.h"

typedef struct FileRecord {
  struct FileRecord *_Atomic next;
  FileVersion version; // as the scene saw it; one that no file has, if it saw several
  uint64_t key;        // the hash of `path`
  Bytes text;          // the content, if the log holds it
  char path[];
} FileRecord;

// Set only the first three. The pointers are borrowed.
typedef struct FileLog {
  const ReadAccess *access;
  size_t room;                   // how many more bytes of text it may hold
  const struct FileLog *earlier; // a copy, in which files are found as they were then; or NULL
  FileRecord *_Atomic first;
  FileRecord *last;           // the reader's
  Map latest;                 // the reader's: a path's last record, by key
  const FileRecord *followed; // the watcher's: the last that it has dealt with
} FileLog;

void file_log_free(FileLog *log);

// Fills the zeroed `copy`, as far as memory allows. Any number of threads may use that as
// `earlier`.
void file_log_copy(FileLog *copy, const FileLog *log);

// Lists the files that only `other` has, as far as memory allows, so that they are watched too.
void file_log_add_missing(FileLog *log, const FileLog *other);

// Host.read and Host.fingerprint.
ReadResult file_log_read(FileLog *log, const char *path, FileUse use, Budget *budget, Bytes *bytes,
                         Error *error);
ReadResult file_log_fingerprint(FileLog *log, const char *path, uint64_t *hash, Error *error);

// Whether the scene has read the file that has this file_identity.
bool file_log_has(const FileLog *log, uint64_t identity);
