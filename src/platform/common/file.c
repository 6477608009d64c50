#include "platform/file.h"

#include <string.h>

bool file_stamps_equal(const FileStamp *a, const FileStamp *b) { return !memcmp(a, b, sizeof *a); }

uint64_t file_identity_at(const char *path) {
  FileStamp stamp = file_stamp(path);
  return file_identity(&stamp);
}

ReadResult file_read(const char *path, Budget *budget, Bytes *bytes, Error *error) {
  return file_read_version((FileName){path, path}, budget, bytes, &(FileVersion){0}, error);
}
