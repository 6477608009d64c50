// Looks through folders, and at where links lead. Only the desktop has these.
#pragma once

#include "base/path.h"

// The absolute path with no link, "." or ".." in it. False if there is no such thing.
bool folder_resolve(const char *path, Path *real);

// Gives each name in `folder` that does not start with a dot, in the order of their bytes. It ends,
// with false, when `visit` gives false.
typedef bool FolderVisit(void *context, const char *name, Error *error);
bool folder_list(const char *folder, FolderVisit *visit, void *context, Error *error);
