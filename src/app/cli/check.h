// What `check` does, for the commands that go on from there.
#pragma once

#include "app/cli/headless.h"

// Opens `run`, and runs it to --time. Call headless_close afterwards, whatever the result.
bool check_scene(Headless *run, const Options *options, Error *error);
