// Every command and option, declared once for the parser, its suggestions and --help.
#pragma once

#include "app/cli/options.h"

typedef struct {
  const char *name; // NULL for the window, which needs none
  const char *operands, *help;
} CommandEntry;

enum { COMMAND_COUNT = COMMAND_VERSION + 1 };
extern const CommandEntry COMMANDS[COMMAND_COUNT];

// A set of commands.
#define FOR(command) (1U << COMMAND_##command)
#define FOR_SCENES (FOR(WINDOW) | FOR(RENDER) | FOR(CHECK) | FOR(BENCH) | FOR(EXPORT))

typedef enum {
  VALUE_NONE,      // sets a bool
  VALUE_TEXT,      // const char *
  VALUE_WHOLE,     // int
  VALUE_NUMBER,    // double
  VALUE_MEBIBYTES, // size_t, in bytes
  VALUE_SIZE,      // `width` and `height`
  VALUE_ALLOWED,   // one more of `allowed`
  VALUE_EXTRA,     // one more of `extras`
} ValueKind;

typedef struct {
  const char *name, *short_name;
  const char *operand; // what --help calls the value
  ValueKind kind;
  size_t field; // its offset in Options
  double least, most;
  const char *default_value; // the default, as it would be typed
  unsigned commands;
  const char *help;
} OptionEntry;

// The last has no name.
extern const OptionEntry OPTIONS[];

typedef struct {
  char text[96];
} CommandList;

// A set of commands in words, such as "a window, render and check".
CommandList command_list(unsigned commands);

void options_print_help(FILE *stream);
