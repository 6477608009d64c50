#include "base/path.h"

#include <string.h>
#include <strings.h>

static bool join(Path *out, const char *start, size_t start_size, const char *between,
                 const char *name, Error *error) {
  Path joined;
  int size =
      snprintf(joined.text, sizeof joined.text, "%.*s%s%s", (int)start_size, start, between, name);
  if (size < 0 || (size_t)size >= sizeof joined.text)
    return error_set(error, FAULT_SCENE, "the path '%.60s...' is too long", name);
  *out = joined;
  return true;
}

bool path_beside(Path *out, const char *file, const char *name, Error *error) {
  size_t folder_size = name[0] == '/' ? 0 : (size_t)(path_name(file) - file);
  return join(out, file, folder_size, "", name, error);
}

bool path_inside(Path *out, const char *folder, const char *name, Error *error) {
  return join(out, folder, strlen(folder), *path_name(folder) ? "/" : "", name, error);
}

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

bool path_has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path_name(path), '.');
  return dot && !strcasecmp(dot, extension);
}
