#include "platform/console.h"

void console_fault(const Error *fault) { error_print(fault, stderr); }
void console_notice(const Error *notice) { error_print(notice, stderr); }
void console_load_began(void) {}

void console_load_shown(const char *report) {
  fflush(stdout);
  if (report) fprintf(stderr, "%s\n", report);
}
