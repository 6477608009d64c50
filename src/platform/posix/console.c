#include "platform/console.h"

void console_fault(const Error *fault) {
  fflush(stdout);
  error_print(fault, stderr);
}

void console_notice(const Error *notice) { error_print(notice, stderr); }

void console_load_began(void) {}

void console_load_shown(const char *report) {
  if (report) fprintf(stderr, "%s\n", report);
}
