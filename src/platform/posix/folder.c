#include "platform/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>

#include "platform/posix/errno_text.h"

bool folder_resolve(const char *path, Path *real) { return realpath(path, real->text); }

static int is_visible(const struct dirent *entry) { return entry->d_name[0] != '.'; }

bool folder_list(const char *folder, FolderVisit *visit, void *context, Error *error) {
  struct dirent **entries = NULL;
  int count = scandir(folder, &entries, is_visible, alphasort);
  bool done = count >= 0 ||
              error_set(error, FAULT_SCENE, "cannot read '%s': %s", folder, errno_text(errno).text);
  for (int i = 0; i < count; i++) {
    done = done && visit(context, entries[i]->d_name, error);
    free(entries[i]);
  }
  free(entries);
  return done;
}
