#include "app/cli/check.h"

#include "app/cli/commands.h"
#include "app/cli/output_options.h"
#include "runtime/kept/values_file.h"

// Finds any value that a window's next save could not carry over, and a store that is too large.
static bool check_kept(Script *script, Error *error) {
  Bytes kept = {0}, stored = {0}, file = {0};
  bool done = kept_save(script, KEPT_FOR_SAVE, &kept, error) &&
              kept_save(script, KEPT_STORED, &stored, error);
  if (done && !values_file_encode(&stored, &file, error))
    done =
        error_set(error, error->fault, "the values of store cannot be stored: %s", error->message);
  array_free(&kept);
  array_free(&stored);
  array_free(&file);
  return done;
}

bool check_scene(Headless *run, const Options *options, Error *error) {
  return headless_open(run, options, error) &&
         headless_run_to(run, render_first_frame(options), error) &&
         check_kept(run->viewer.world->script, error);
}

bool command_check(const Options *options, Error *error) {
  Headless run;
  bool done = check_scene(&run, options, error);
  headless_close(&run);
  return done;
}
