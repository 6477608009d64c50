// A failure that can be shown to the user. Functions that can fail return false or NULL and fill
// in an Error, which comes last among their parameters.
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

// Whose fault it is. The values are the program's exit statuses.
typedef enum { FAULT_SCENE = 1, FAULT_USAGE = 2, FAULT_SYSTEM = 3 } Fault;

typedef struct {
  Fault fault;
  bool is_timeout; // the work ran out of time
  char file[4096]; // empty if no file is to blame
  int line;        // from 1; 0 if unknown
  char message[1024];
  char excerpt[256]; // the text of that line, if known
  char trace[1024];  // the calls that led there, one a line, innermost first
} Error;

// Starts `error` afresh, with no place. Always false, so that it can be returned. The arguments may
// point into `error`.
bool error_set(Error *error, Fault fault, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void error_set_from_list(Error *error, Fault fault, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));

// The end of a message that points to an option. A page has no command line, and so turns it off.
extern bool error_names_options;
#define SEE_OPTION(option) (error_names_options ? " (see " option ")" : "")

void error_locate(Error *error, const char *file, int line);

// Copies line `error->line` of `text` into the excerpt.
void error_quote(Error *error, const char *text, size_t size);

// Writes `file:line: message`, then the excerpt and the trace, indented. What was printed before
// comes first, even where both streams go to one file.
void error_print(const Error *error, FILE *stream);
