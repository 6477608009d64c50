#include "platform/console.h"

#include "platform/web/page.h"

static void tell_page(bool is_fault, const Error *error) {
  fflush(stdout);
  page_report(is_fault, error->file, error->line, error->message, error->trace);
}

void console_fault(const Error *fault) { tell_page(true, fault); }
void console_notice(const Error *notice) { tell_page(false, notice); }
void console_load_began(void) { page_load_began(); }

void console_load_shown(const char *report) {
  (void)report;
  page_load_shown();
}
