// The desktop's entry: it reads the command line, and has the program's only loop.
#include "app/cli/commands.h"
#include "app/cli/option_table.h"
#include "app/cli/options.h"
#include "app/window/window_app.h"
#include "platform/file.h"
#include "platform/process.h"
#include "runtime/files/examples.h"

static bool run_window(Project *project, const Options *options, Error *error) {
  WindowApp app;
  bool done = window_app_init(&app, project, options->msaa, options->record, error);
  for (double wait = 0; done && !app.ended;) {
    window_wait(app.viewer.window, wait);
    done = window_app_frame(&app, &wait, error);
  }
  viewer_finish_edits(&app.viewer);
  Error later;
  return window_app_quit(&app, done ? error : &later) && done;
}

static bool command_window(const Options *options, Error *error) {
  const char *scene = options->run.scene;
  const char *meant = scene && !file_exists(scene) ? options_command_like(scene) : NULL;
  if (meant)
    return error_set(error, FAULT_USAGE, "there is no command or file '%s'; did you mean '%s'?",
                     scene, meant);
  Project project;
  bool done = project_open(&project, &options->run, error) && run_window(&project, options, error);
  project_close(&project);
  return done;
}

static bool run(const Options *options, Error *error) {
  switch (options->command) {
  case COMMAND_WINDOW: return command_window(options, error);
  case COMMAND_RENDER: return command_render(options, error);
  case COMMAND_CHECK: return command_check(options, error);
  case COMMAND_BENCH: return command_bench(options, error);
  case COMMAND_EXPORT: return command_export(options, error);
  case COMMAND_NEW: return command_new(options, error);
  case COMMAND_EXAMPLES: examples_print(stdout); break;
  case COMMAND_HELP: options_print_help(stdout); break;
  case COMMAND_VERSION: puts("mooncube " MOONCUBE_VERSION); break;
  }
  return true;
}

static bool flush_output(Error *error) {
  return (fflush(stdout) == 0 && !ferror(stdout)) ||
         error_set(error, FAULT_SYSTEM, "cannot write to standard output");
}

int main(int argc, char **argv) {
  Options options;
  Error error;
  process_catch_signals();
  bool done =
      options_parse(&options, argc, argv, &error) && run(&options, &error) && flush_output(&error);
  process_end_if_signalled();
  if (done) return 0;
  error_print(&error, stderr);
  return (int)error.fault;
}
