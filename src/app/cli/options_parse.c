#include "app/cli/options.h"

#include <stdlib.h>
#include <string.h>

#include "app/cli/option_table.h"
#include "app/cli/output_options.h"
#include "base/suggest.h"
#include "base/text.h"
#include "runtime/files/examples.h"

enum { MOST_WORDS = 3 }; // a command, its operand, and one too many

typedef struct {
  Options *options;
  char *const *next, *const *end;
  const char *words[MOST_WORDS]; // the arguments that are neither options nor their values
  int word_count;
  uint32_t given; // a bit for each of OPTIONS
} Parser;

// Reads a number that `end` must follow, and moves past both.
static bool take_number(const OptionEntry *option, const char **text, const char *end,
                        double *number) {
  bool whole = option->kind != VALUE_NUMBER;
  char *rest = NULL;
  *number = whole ? (double)strtoll(*text, &rest, 10) : strtod(*text, &rest);
  bool ends = *end ? *rest && strchr(end, *rest) : !*rest;
  if (rest == *text || !ends) return false;
  *text = rest + 1;
  return *number >= option->least && *number <= option->most;
}

static bool set_size(Options *options, const OptionEntry *option, const char *value, Error *error) {
  const char *rest = value;
  double width = 0, height = 0;
  if (!take_number(option, &rest, "xX", &width) || !take_number(option, &rest, "", &height))
    return error_set(error, FAULT_USAGE,
                     "%s takes a width and a height from %.0f to %.0f, such as %s, not '%s'",
                     option->name, option->least, option->most, option->default_value, value);
  options->run.width = (int)width;
  options->run.height = (int)height;
  return true;
}

static bool set_number(void *field, const OptionEntry *option, const char *value, Error *error) {
  const char *rest = value;
  double number = 0;
  if (!take_number(option, &rest, "", &number))
    return error_set(error, FAULT_USAGE, "%s takes a %snumber from %.10g to %.10g, not '%s'",
                     option->name, option->kind == VALUE_NUMBER ? "" : "whole ", option->least,
                     option->most, value);
  if (option->kind == VALUE_NUMBER) *(double *)field = number;
  if (option->kind == VALUE_WHOLE) *(int *)field = (int)number;
  if (option->kind == VALUE_MEBIBYTES)
    *(size_t *)field = (size_t)fmin(number, SIZE_MAX >> 20) * MEBIBYTE;
  return true;
}

static bool add_allowed(Options *options, const char *folder, Error *error) {
  if (options->run.allowed_count == RUN_MOST_ALLOWED)
    return error_set(error, FAULT_USAGE, "--allow may name at most %d folders", RUN_MOST_ALLOWED);
  options->run.allowed[options->run.allowed_count++] = folder;
  return true;
}

static bool add_extra(Options *options, const char *path, Error *error) {
  if (options->extra_count == MOST_EXTRAS)
    return error_set(error, FAULT_USAGE, "--with may be given at most %d times; name a folder",
                     MOST_EXTRAS);
  options->extras[options->extra_count++] = path;
  return true;
}

static bool set_value(Options *options, const OptionEntry *option, const char *value,
                      Error *error) {
  void *field = (char *)options + option->field;
  switch (option->kind) {
  case VALUE_NONE: *(bool *)field = true; return true;
  case VALUE_TEXT: *(const char **)field = value; return true;
  case VALUE_SIZE: return set_size(options, option, value, error);
  case VALUE_ALLOWED: return add_allowed(options, value, error);
  case VALUE_EXTRA: return add_extra(options, value, error);
  default: return set_number(field, option, value, error);
  }
}

static const OptionEntry *find_option(const char *name) {
  for (const OptionEntry *option = OPTIONS; option->name; option++)
    if (!strcmp(name, option->name) || (option->short_name && !strcmp(name, option->short_name)))
      return option;
  return NULL;
}

static bool was_given(const Parser *parser, const OptionEntry *option) {
  return parser->given >> (option - OPTIONS) & 1;
}

static bool refuse_option(const char *name, Error *error) {
  // Compared without their dashes, which would make every name look like every other.
  Suggestion suggestion = {.typed = name + strspn(name, "-")};
  for (const OptionEntry *option = OPTIONS; option->name; option++)
    suggestion_offer(&suggestion, option->name + 2);
  suggestion_offer(&suggestion, COMMANDS[COMMAND_HELP].name + 2);
  suggestion_offer(&suggestion, COMMANDS[COMMAND_VERSION].name + 2);
  if (!suggestion.best)
    return error_set(error, FAULT_USAGE, "unknown option '%s'; see mooncube --help", name);
  return error_set(error, FAULT_USAGE, "unknown option '%s'; did you mean '--%s'?", name,
                   suggestion.best);
}

// A negative number passes for a value, so as to be refused for its range.
static bool looks_like_option(const char *argument) {
  return argument[0] == '-' && argument[1] && !strchr(".0123456789", argument[1]);
}

static bool read_option(Parser *parser, const char *argument, Error *error) {
  char name[64];
  size_t size = strcspn(argument, "=");
  const char *value = argument[size] ? argument + size + 1 : NULL;
  text_copy(name, sizeof name, argument, size);
  const OptionEntry *option = find_option(name);
  if (!option) return refuse_option(name, error);
  parser->given |= 1U << (option - OPTIONS);
  if (option->kind == VALUE_NONE)
    return value ? error_set(error, FAULT_USAGE, "%s takes no value", name)
                 : set_value(parser->options, option, "", error);
  if (!value && parser->next < parser->end && !looks_like_option(*parser->next))
    value = *parser->next++;
  if (!value || !*value)
    return error_set(error, FAULT_USAGE, "%s needs a value: %s %s", name, name, option->operand);
  return set_value(parser->options, option, value, error);
}

static bool read_arguments(Parser *parser, Error *error) {
  while (parser->next < parser->end) {
    const char *argument = *parser->next++;
    if (!strcmp(argument, "--")) break;
    if (looks_like_option(argument)) {
      if (!read_option(parser, argument, error)) return false;
    } else if (parser->word_count < MOST_WORDS) {
      parser->words[parser->word_count++] = argument;
    }
  }
  parser->options->run.arguments = parser->next;
  parser->options->run.argument_count = (int)(parser->end - parser->next);
  return true;
}

// COMMAND_WINDOW if `word` names no command.
static Command find_command(const char *word) {
  if (!strcmp(word, "-h")) return COMMAND_HELP;
  for (Command command = COMMAND_RENDER; command <= COMMAND_VERSION; command++)
    if (!strcmp(word, COMMANDS[command].name)) return command;
  return COMMAND_WINDOW;
}

// --help and --version are answered whatever else is wrong with the line.
static bool find_question(const Parser *parser) {
  for (char *const *at = parser->next; at < parser->end && strcmp(*at, "--") != 0; at++) {
    Command command = find_command(*at);
    if (command != COMMAND_HELP && command != COMMAND_VERSION) continue;
    parser->options->command = command;
    return true;
  }
  return false;
}

const char *options_command_like(const char *word) {
  if (strpbrk(word, "./:")) return NULL;
  Suggestion suggestion = {.typed = word};
  const char *meant = NULL;
  for (Command command = COMMAND_RENDER; command <= COMMAND_VERSION; command++) {
    const char *name = COMMANDS[command].name, *bare = name + strspn(name, "-");
    suggestion_offer(&suggestion, bare);
    if (suggestion.best == bare) meant = name;
  }
  return meant;
}

static bool refuse_word(const Parser *parser, const char *word, Error *error) {
  const char *first = parser->words[0];
  Command command = parser->options->command;
  const char *meant = command == COMMAND_WINDOW ? options_command_like(first) : NULL;
  if (meant)
    return error_set(error, FAULT_USAGE, "unknown command '%s'; did you mean '%s'?", first, meant);
  if (command == COMMAND_WINDOW && find_command(word) != COMMAND_WINDOW)
    return error_set(error, FAULT_USAGE, "the command comes first: mooncube %s %s", word, first);
  if (command == COMMAND_WINDOW && !strpbrk(first, "./:") && strpbrk(word, "./:"))
    return error_set(error, FAULT_USAGE, "unknown command '%s'; see mooncube --help", first);
  bool runs_script = FOR_SCENES >> command & 1;
  return error_set(error, FAULT_USAGE, "unexpected '%s'; %s", word,
                   runs_script ? "a script's own arguments go after --" : "see mooncube --help");
}

static bool assign_words(const Parser *parser, Error *error) {
  Options *options = parser->options;
  if (!parser->words[0]) return true;
  options->command = find_command(parser->words[0]);
  const char *const *words = parser->words + (options->command != COMMAND_WINDOW);
  const char *extra = words[options->command != COMMAND_EXAMPLES];
  if (extra) return refuse_word(parser, extra, error);
  if (options->command == COMMAND_EXAMPLES) return true;
  *(options->command == COMMAND_NEW ? &options->folder : &options->run.scene) = words[0];
  if (words[0] ? *words[0] : options->edit) return true;
  if (options->command == COMMAND_NEW)
    return error_set(error, FAULT_USAGE, "new needs a folder to make: mooncube new DIR");
  return error_set(
      error, FAULT_USAGE,
      "the scene is missing: name a Lua file, a folder with main.lua, or example:NAME");
}

static bool check_options_apply(const Parser *parser, Error *error) {
  const Options *options = parser->options;
  unsigned command = 1U << options->command;
  for (const OptionEntry *option = OPTIONS; option->name; option++)
    if (was_given(parser, option) && !(option->commands & command))
      return error_set(error, FAULT_USAGE, "%s does not apply to %s, only to %s", option->name,
                       command_list(command).text, command_list(option->commands).text);
  if (was_given(parser, find_option("--fps")) && !options->run.fixed_step)
    return error_set(error, FAULT_USAGE, "--fps applies to a window only with --input or --record");
  if (options->run.argument_count > 0 && !(command & FOR_SCENES))
    return error_set(error, FAULT_USAGE, "%s runs no script, so it takes nothing after --",
                     command_list(command).text);
  return true;
}

bool options_parse(Options *options, int argc, char *const *argv, Error *error) {
  *options = (Options){.command = COMMAND_WINDOW};
  for (const OptionEntry *option = OPTIONS; option->name; option++)
    if (option->default_value && !set_value(options, option, option->default_value, error))
      return false;
  Parser parser = {.options = options, .next = argv + (argc > 0), .end = argv + argc};
  if (find_question(&parser)) return true;
  if (!read_arguments(&parser, error) || !assign_words(&parser, error)) return false;
  options->run.fixed_step =
      options->command != COMMAND_WINDOW || options->run.input || options->record;
  if (!check_options_apply(&parser, error)) return false;
  options->run.size_given = was_given(&parser, find_option("--size"));
  options->given.timeout = was_given(&parser, find_option("--timeout"));
  options->given.memory = was_given(&parser, find_option("--memory"));
  options->given.msaa = was_given(&parser, find_option("--msaa"));
  // Nine pixels or more for each are samples enough, and more would fill the memory.
  if (options->scale > 2 && !options->given.msaa) options->msaa = 0;
  if (options->example && example_part(options->example))
    options->example = example_part(options->example);
  if (options->command == COMMAND_EXPORT) return export_kind_choose(options, error);
  return options->command != COMMAND_RENDER || output_kind_choose(options, error);
}
