#include "scratch.h"

#include <dirent.h>
#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

int scratch_enter(void **state) {
  char folder[] = "/tmp/mooncube-test-XXXXXX";
  if (!mkdtemp(folder)) return -1;
  *state = memory_copy_text(NULL, folder);
  return setenv("XDG_STATE_HOME", folder, true) || setenv("XDG_DATA_HOME", folder, true) ||
         chdir(folder);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  return remove(path);
}

int scratch_leave(void **state) {
  int failed = chdir("/") || nftw(*state, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  memory_free(*state);
  return failed;
}

void scratch_write(const char *path, const char *text) {
  FILE *file = fopen(path, "w");
  assert_non_null(file);
  fputs(text, file);
  assert_int_equal(fclose(file), 0);
}

void assert_file_holds(const char *path, const char *text) {
  char found[4096] = "";
  FILE *file = fopen(path, "r");
  assert_non_null(file);
  found[fread(found, 1, sizeof found - 1, file)] = '\0';
  fclose(file);
  assert_string_equal(found, text);
}

int scratch_count(const char *folder) {
  DIR *listing = opendir(folder);
  if (!listing) return -1;
  int count = -2;
  while (readdir(listing)) count++;
  closedir(listing);
  return count;
}
