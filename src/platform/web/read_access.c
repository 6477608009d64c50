// A page holds nothing but the scene's own files, so all may be read.
#include "platform/read_access.h"

void read_access_init(ReadAccess *access) { (void)access; }

bool read_access_locate(const ReadAccess *access, const char *path, Path *located, Error *error) {
  (void)access;
  return path_beside(located, "", path, error);
}

bool read_access_allows(const ReadAccess *access, const Path *located) {
  (void)access;
  (void)located;
  return true;
}
