// The scene's files are those that the page holds. There are no folders, links or other writers.
#include "platform/file.h"

#include "base/hash.h"
#include "base/path.h"
#include "platform/common/file_report.h"
#include "platform/web/page.h"

bool file_exists(const char *path) { return page_file_version(path); }

bool file_is_folder(const char *path) {
  (void)path;
  return false;
}

bool file_has_writer(const char *path) {
  (void)path;
  return false;
}

FileStamp file_stamp(const char *path) {
  return (FileStamp){.inode = page_file_version(path), .size = (int64_t)page_file_size(path)};
}

uint64_t file_identity(const FileStamp *stamp) { return stamp->inode; }

ReadResult file_read_version(FileName file, Budget *budget, Bytes *bytes, FileVersion *version,
                             Error *error) {
  *version = (FileVersion){.stamp = file_stamp(file.path)};
  if (!version->stamp.inode) {
    Path found;
    version->hash = FILE_HASH_MISSING;
    bool has_other = page_file_in_other_case(file.path, found.text, sizeof found.text);
    return file_report_missing(file, has_other ? found.text : NULL, error);
  }
  size_t size = (size_t)version->stamp.size;
  Bytes content = {memory_resize(budget, NULL, size + 1), size, size + 1};
  if (!content.items) return file_report_too_large(file, budget, error);
  page_file_read(file.path, content.items);
  content.items[size] = '\0';
  version->hash = hash_bytes(0, content.items, size);
  if (bytes)
    *bytes = content;
  else
    array_free(&content);
  return READ_OK;
}

bool file_write(const char *path, const void *bytes, size_t size, Error *error) {
  if (!page_files_are_writable())
    return error_set(error, FAULT_SYSTEM, "cannot write '%s': this page has no editor", path);
  page_file_write(path, bytes, size);
  return true;
}

bool file_rewrite(const char *path, const void *bytes, size_t size, Error *error) {
  return file_write(path, bytes, size, error);
}

bool file_write_new(const char *path, const void *bytes, size_t size, Error *error) {
  if (file_exists(path)) return error_set(error, FAULT_SYSTEM, "'%s' exists already", path);
  return file_write(path, bytes, size, error);
}
