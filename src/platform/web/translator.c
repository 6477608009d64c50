// The translator is a module of its own, which web/player/translator.ts runs.
#include "platform/translator.h"

#include <stdlib.h>

#include "platform/web/page.h"

FROM_PAGE(translatorIsPresent) bool page_translator_is_present(void);
// These give a block from malloc.
FROM_PAGE(translateFragment) char *page_translate_fragment(const char *text);
FROM_PAGE(translateVertex) char *page_translate_vertex(const char *text, const char *fragment);

static const char *keep_until_next(char *result) {
  static char *last;
  free(last);
  last = result;
  return result;
}

bool translator_is_present(void) { return page_translator_is_present(); }

const char *translator_run_fragment(const char *text) {
  return keep_until_next(page_translate_fragment(text));
}

const char *translator_run_vertex(const char *text, const char *fragment) {
  return keep_until_next(page_translate_vertex(text, fragment));
}
