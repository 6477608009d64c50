#include "glsl/diagnostics.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "glsl/token.h"

static const char *skip_digits(const char *text) { return text + strspn(text, "0123456789"); }

static const char *skip_prefix(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) ? text : text + strlen(prefix);
}

// Splits "0:12(7): error: why" (Mesa), "0(12) : error C1008: why" (NVIDIA) or "ERROR: 0:12: why"
// (AMD and Apple). A linker's "error: why" has line 0.
static const char *split_entry(const char *entry, int *line) {
  const char *rest = skip_prefix(entry, "ERROR: "), *mark = skip_digits(rest);
  *line = 0;
  if (mark > rest && (*mark == ':' || *mark == '(') && isdigit((unsigned char)mark[1])) {
    *line = (int)(strtol(mark + 1, NULL, 10) % 100000000);
    rest = mark + strspn(mark, "0123456789():");
    rest += strspn(rest, " :");
  }
  const char *reason = skip_prefix(skip_prefix(rest, "preprocessor "), "error");
  if (reason == rest) return rest;
  reason += strcspn(reason, ":\n");
  return reason + strspn(reason, " :");
}

static const char *first_error(const char *log) {
  for (const char *entry = log; *entry; entry += strspn(entry, "\n")) {
    size_t size = strcspn(entry, "\n");
    if (memmem(entry, size, "error", 5) || memmem(entry, size, "ERROR", 5)) {
      if (!memmem(entry, size, "warning", 7)) return entry;
    }
    entry += size;
  }
  return log + strspn(log, "\n");
}

bool glsl_locate(const StageSource *source, int line, Error *error) {
  error_locate(error, source->file, line);
  error_quote(error, source->text, strlen(source->text));
  if (line < 1) line = 1;
  error->line = line + source->first_line - 1;
  for (const char *row = source->origins; row && *row; row += strcspn(row, "\n") + 1) {
    char *rest = NULL;
    long first = strtol(row, &rest, 10);
    if (first > line) break;
    error->line = (int)(strtol(rest, &rest, 10) + line - first);
    text_copy(error->file, sizeof error->file, rest + 1, strcspn(rest + 1, "\n"));
  }
  return false;
}

bool glsl_locate_name(const StageSource *source, const char *name, Error *error) {
  return glsl_locate(source, glsl_line_of(source->text, name), error);
}

bool glsl_report(const char *log, const StageSource *source, Error *error) {
  int line = 0;
  const char *reason = split_entry(first_error(log), &line);
  int size = (int)strcspn(reason, "\r\n");
  if (size == 0) error_set(error, FAULT_SCENE, "the graphics driver refused this shader");
  if (size > 0) error_set(error, FAULT_SCENE, "%.*s", size, reason);
  // A linker gives no line, but Mesa's and the browsers' quote the name that they stumbled on.
  const char *quoted = reason + strcspn(reason, "`'");
  if (line > 0 || quoted >= reason + size) return glsl_locate(source, line, error);
  char name[64];
  snprintf(name, sizeof name, "%.*s", (int)strcspn(quoted + 1, "'\n"), quoted + 1);
  return glsl_locate_name(source, name, error);
}
