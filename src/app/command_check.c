#include "app/commands.h"
#include "app/headless.h"

// Finds a value that the next save could not carry over.
static bool check_kept(Headless *run, Error *error) {
  Bytes kept = {0};
  bool done = script_save_kept(run->stage.world->script, &kept, error);
  array_free(&kept);
  return done;
}

bool command_check(Project *project, Error *error) {
  Headless run;
  bool done = headless_open(&run, project, error) &&
              headless_run_to(&run, options_first_frame(project->options), error) &&
              check_kept(&run, error);
  headless_close(&run);
  return done;
}
