#include <stdlib.h>

#include "app/cli/option_table.h"
#include "app/cli/options.h"
#include "app/cli/output_options.h"
#include "unit.h"

typedef struct {
  char text[1024];
  char *words[160];
  Options options;
  Error error;
} Run;

// `line` is split at spaces.
static bool parse(Run *run, const char *line) {
  snprintf(run->text, sizeof run->text, "mooncube %s", line);
  int count = 0;
  for (char *rest = run->text; (run->words[count] = strtok_r(rest, " ", &rest));) count++;
  return options_parse(&run->options, count, run->words, &run->error);
}

static const Options *accepted(Run *run, const char *line) {
  if (!parse(run, line)) fail_msg("'%s': %s", line, run->error.message);
  return &run->options;
}

TEST(the_defaults_are_the_documented_ones) {
  Run run;
  const Options *options = accepted(&run, "");
  assert_int_equal(options->command, COMMAND_WINDOW);
  assert_null(options->run.scene);
  assert_true(options->run.width == 1280 && options->run.height == 720 && !options->run.size_given);
  assert_true(options->msaa == 4 && options->run.fps == 60 && options->frames == 120);
  assert_true(options->time == 0 && options->run.timeout == 10 && !options->hud);
  assert_int_equal(options->run.memory, 2147483648);
  assert_int_equal(render_frame_count(options), 1);
}

TEST(options_go_anywhere_in_either_form) {
  Run run;
  const Options *options =
      accepted(&run, "--size=64X48 render --allow a --hud s.lua --output=a=b.MP4 --time 1.5 "
                     "--duration 0.5 --fps 29.97 --allow=b --msaa 0 --memory 3 -- --help x");
  assert_int_equal(options->command, COMMAND_RENDER);
  assert_string_equal(options->run.scene, "s.lua");
  assert_string_equal(options->output, "a=b.MP4");
  assert_int_equal(options->output_kind, OUTPUT_MP4);
  assert_true(options->run.width == 64 && options->run.height == 48 && options->run.size_given);
  assert_true(options->hud && options->msaa == 0 && options->run.memory == 3145728);
  assert_int_equal(render_first_frame(options), 45);
  assert_int_equal(render_frame_count(options), 15);
  assert_int_equal(options->run.allowed_count, 2);
  assert_string_equal(options->run.allowed[1], "b");
  assert_int_equal(options->run.argument_count, 2);
  assert_string_equal(options->run.arguments[0], "--help");
}

TEST(more_memory_than_can_be_addressed_is_no_limit) {
  Run run;
  assert_true(accepted(&run, "s --memory 8192")->run.memory >= 4095 * MEBIBYTE);
}

TEST(each_command_takes_its_operand) {
  Run run;
  assert_string_equal(accepted(&run, "rendr")->run.scene, "rendr");
  assert_string_equal(accepted(&run, "check check")->run.scene, "check");
  assert_int_equal(accepted(&run, "bench s --frames 7")->frames, 7);
  assert_string_equal(accepted(&run, "s --record r.txt --fps 30")->record, "r.txt");
  assert_string_equal(accepted(&run, "new mine --from example:snake")->folder, "mine");
  assert_string_equal(run.options.example, "snake");
  assert_int_equal(accepted(&run, "examples")->command, COMMAND_EXAMPLES);
  assert_int_equal(accepted(&run, "render --nonsense -h")->command, COMMAND_HELP);
  assert_int_equal(accepted(&run, "--version")->command, COMMAND_VERSION);
  assert_string_equal(options_command_like("help"), "--help");
  assert_null(options_command_like("render.lua"));
}

TEST(wrong_usage_is_named) {
  static const char *const CASES[][2] = {
      {"rendr s.lua -o a.png", "unknown command 'rendr'; did you mean 'render'?"},
      {"play s.lua", "unknown command 'play'"},
      {"s.lua render", "the command comes first"},
      {"s.lua 10", "go after --"},
      {"examples all", "unexpected 'all'"},
      {"new a -- b", "takes nothing after --"},
      {"s --sise 1x1", "did you mean '--size'?"},
      {"s -size 1x1", "did you mean '--size'?"},
      {"s --banana", "see mooncube --help"},
      {"s --time 1", "--time does not apply to a window, only to render, check and export"},
      {"check s -o a.png", "only to render"},
      {"s --fps 30", "--input or --record"},
      {"s --size", "needs a value"},
      {"s --input=", "needs a value"},
      {"render s -o --hud", "-o needs a value"},
      {"check s --hud=1", "takes no value"},
      {"s --size 100", "not '100'"},
      {"s --size 100x", "not '100x'"},
      {"s --size 0x10", "from 1 to 16384"},
      {"s --size 10x16385", "from 1 to 16384"},
      {"s --size 1x2x3", "not '1x2x3'"},
      {"s --msaa 1.5", "whole number"},
      {"s --memory 99999999999999999999", "whole number"},
      {"check s --time -1", "from 0 to"},
      {"check s --time nan", "not 'nan'"},
      {"check s --time 1,5", "not '1,5'"},
      {"check s --fps 0", "--fps takes"},
      {"check", "the scene is missing"},
      {"new", "needs a folder"},
      {"render s", "-o picture.png"},
      {"render s -o a.jpg", ".png, .gif, .mp4, .webm or .wav"},
      {"render s -o a.png/b", ".png, .gif, .mp4, .webm or .wav"},
      {"render s -o a.gif", "--duration"},
      {"render s -o %04d.png", "--duration"},
      {"render s -o a.png --duration 1", "is one picture"},
      {"render s -o %s.png --duration 1", "is one picture"},
      {"render s -o %d-%d.png --duration 1", "more than one"},
      {"render s -o %0999999999999d.png --duration 1", "at most 20 digits"},
      {"export s", "-o scene.html"},
      {"export -o a.html", "the scene is missing"},
      {"export s -o a.png", ".html or .glb"},
      {"export s -o a.glb --edit", "--edit applies only to a page"},
      {"export s -o a.GLB --with b", "--with applies only to a page"},
      {"export -o a.html --edit --with b", "--with needs a scene"},
      {"check --edit", "only to export"},
      {"render s -o a.gif --duration 0.001", "holds no frame"},
  };
  for (size_t i = 0; i < COUNT_OF(CASES); i++) {
    Run run;
    if (parse(&run, CASES[i][0])) fail_msg("'%s' was accepted", CASES[i][0]);
    assert_contains(run.error.message, CASES[i][1]);
    assert_int_equal(run.error.fault, FAULT_USAGE);
  }
}

TEST(too_many_allowed_folders_are_refused) {
  char line[1000] = "";
  for (size_t i = 0; i <= RUN_MOST_ALLOWED; i++) snprintf(line + 10 * i, 11, "--allow a ");
  Run run;
  assert_false(parse(&run, line));
  assert_contains(run.error.message, "at most 64");
}

TEST(only_the_pattern_in_a_name_is_expanded) {
  static const char *const CASES[][2] = {
      {"frames/%04d.png", "frames/0123.png"},
      {"%d.PNG", "123.PNG"},
      {"%02d.png", "123.png"},
      {"100%done/%s%n%20d%05d%.png", "100%done/%s%n%20d00123%.png"},
  };
  Run run;
  for (size_t i = 0; i < COUNT_OF(CASES); i++) {
    char line[100];
    snprintf(line, sizeof line, "render s --duration 1 -o %s", CASES[i][0]);
    assert_int_equal(accepted(&run, line)->output_kind, OUTPUT_FRAMES);
    Path path;
    assert_true(render_frame_path(&run.options, 123, &path, &run.error));
    assert_string_equal(path.text, CASES[i][1]);
  }
  assert_int_equal(accepted(&run, "render s -o 5%d/my%20dog.png")->output_kind, OUTPUT_PICTURE);
}

TEST(help_fits_a_terminal_and_lists_every_option) {
  char *help = NULL;
  size_t size = 0;
  FILE *stream = open_memstream(&help, &size);
  options_print_help(stream);
  fclose(stream);
  for (const OptionEntry *option = OPTIONS; option->name; option++)
    assert_contains(help, option->name);
  for (const char *line = help; *line; line = strchr(line, '\n') + 1)
    assert_in_range(strcspn(line, "\n"), 0, 79);
  free(help);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_defaults_are_the_documented_ones),
      cmocka_unit_test(options_go_anywhere_in_either_form),
      cmocka_unit_test(more_memory_than_can_be_addressed_is_no_limit),
      cmocka_unit_test(each_command_takes_its_operand),
      cmocka_unit_test(wrong_usage_is_named),
      cmocka_unit_test(too_many_allowed_folders_are_refused),
      cmocka_unit_test(only_the_pattern_in_a_name_is_expanded),
      cmocka_unit_test(help_fits_a_terminal_and_lists_every_option),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
