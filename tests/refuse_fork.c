// Linked into threaded programs under AddressSanitizer. Unlike the C library's, its allocator may
// be left locked in a forked copy, which then never ends. Without copies, they do that work
// themselves.
#include <errno.h>
#include <unistd.h>

pid_t fork(void) {
  errno = ENOSYS;
  return -1;
}
