#include "base/embedded.h"

#include <string.h>

const Embedded *embedded_find(const char *name) {
  for (const Embedded *file = EMBEDDED_FILES; file->name; file++)
    if (!strcmp(file->name, name)) return file;
  return NULL;
}
