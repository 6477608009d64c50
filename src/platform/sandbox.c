#include "platform/sandbox.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

void sandbox_anchor(Sandbox *sandbox) {
  if (!getcwd(sandbox->start.text, sizeof sandbox->start.text)) sandbox->start = (Path){"."};
}

bool sandbox_locate(const Sandbox *sandbox, const char *path, Path *located, Error *error) {
  return path_inside(located, path[0] == '/' ? "" : sandbox->start.text, path, error);
}

static bool drop_last_name(Path *path) {
  char *slash = strrchr(path->text, '/');
  if (!slash || !path->text[1]) return false;
  slash[slash == path->text] = '\0';
  return true;
}

// The real name of the last thing that exists on the way to `path`. Links to nothing are followed
// too, or a link would tell whether its target exists.
static bool resolve_nearest(Path path, Path *real) {
  Error error;
  for (int links = 0; !realpath(path.text, real->text);) {
    Path target = {0};
    if (links < MOST_LINKS && readlink(path.text, target.text, sizeof target.text - 1) > 0) {
      links++;
      if (!path_beside(&path, path.text, target.text, &error)) return false;
    } else if (!drop_last_name(&path)) {
      return false;
    }
  }
  return true;
}

static bool resolve(const Sandbox *sandbox, const char *path, Path *real) {
  Path located;
  Error error;
  return sandbox_locate(sandbox, path, &located, &error) && realpath(located.text, real->text);
}

static bool folder_holds(const Sandbox *sandbox, const char *folder, const Path *real) {
  Path root;
  if (!resolve(sandbox, folder, &root)) return false;
  size_t length = strcmp(root.text, "/") ? strlen(root.text) : 0;
  return !strncmp(real->text, root.text, length) &&
         (real->text[length] == '/' || !real->text[length]);
}

static bool is_same_file(const Sandbox *sandbox, const char *file, const Path *located) {
  Path named, real;
  Error error;
  if (sandbox_locate(sandbox, file, &named, &error) && !strcmp(named.text, located->text))
    return true;
  return resolve(sandbox, file, &named) && realpath(located->text, real.text) &&
         !strcmp(named.text, real.text);
}

static bool is_in_folders(const Sandbox *sandbox, const Path *located) {
  Path real, home;
  Error error;
  if (!resolve_nearest(*located, &real)) return false;
  if (sandbox->main_file && path_beside(&home, sandbox->main_file, ".", &error) &&
      folder_holds(sandbox, home.text, &real))
    return true;
  for (size_t i = 0; i < sandbox->folder_count; i++)
    if (folder_holds(sandbox, sandbox->folders[i], &real)) return true;
  return false;
}

bool sandbox_allows(const Sandbox *sandbox, const Path *located) {
  if (is_in_folders(sandbox, located)) return true;
  if (sandbox->main_file && is_same_file(sandbox, sandbox->main_file, located)) return true;
  for (size_t i = 0; i < sandbox->file_count; i++)
    if (is_same_file(sandbox, sandbox->files[i], located)) return true;
  return false;
}
