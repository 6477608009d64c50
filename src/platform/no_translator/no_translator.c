#include "platform/translator.h"

static const char *const LOG = "error: this build cannot translate shaders for WebGL 2";

bool translator_is_present(void) { return false; }

const char *translator_run_fragment(const char *text) {
  (void)text;
  return LOG;
}

const char *translator_run_vertex(const char *text, const char *fragment) {
  (void)fragment;
  return translator_run_fragment(text);
}
