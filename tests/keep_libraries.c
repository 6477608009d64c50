// Linked into sanitized builds. Mesa is unloaded with its context, after which all that its globals
// held would look leaked. Kept loaded, it leaves the leak checker free to report real leaks.
#include <dlfcn.h>

int dlclose(void *handle) {
  (void)handle;
  return 0;
}
