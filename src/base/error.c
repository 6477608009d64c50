#include "base/error.h"

#include <string.h>

#include "base/text.h"

bool error_names_options = true;

void error_set_from_list(Error *error, Fault fault, const char *format, va_list arguments) {
  char message[sizeof error->message * 2];
  vsnprintf(message, sizeof message, format, arguments);
  *error = (Error){.fault = fault};
  text_copy(error->message, sizeof error->message, message, strlen(message));
}

bool error_set(Error *error, Fault fault, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  error_set_from_list(error, fault, format, arguments);
  va_end(arguments);
  return false;
}

void error_locate(Error *error, const char *file, int line) {
  text_copy(error->file, sizeof error->file, file, strlen(file));
  error->line = line;
}

void error_quote(Error *error, const char *text, size_t size) {
  const char *end = text + size;
  text += text_bom_size(text, size);
  for (int line = 1; line < error->line && text < end; text++)
    line += text + 1 == end || text_ends_line(text);
  while (text < end && (*text == ' ' || *text == '\t')) text++;
  size_t length = 0;
  while (text + length < end && text[length] != '\n' && text[length] != '\r') length++;
  text_copy(error->excerpt, sizeof error->excerpt, text, error->line > 0 ? length : 0);
}

static void print_indented(const char *lines, const char *indent, FILE *stream) {
  while (*lines) {
    size_t length = strcspn(lines, "\n");
    fprintf(stream, "%s%.*s\n", indent, (int)length, lines);
    lines += length + (lines[length] != '\0');
  }
}

void error_print(const Error *error, FILE *stream) {
  fflush(stdout);
  fputs(error->file[0] ? error->file : "mooncube", stream);
  if (error->line > 0) fprintf(stream, ":%d", error->line);
  fprintf(stream, ": %s\n", error->message);
  print_indented(error->excerpt, "  | ", stream);
  print_indented(error->trace, "  ", stream);
}
