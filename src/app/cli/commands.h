// The commands that need no display. False is a failure, for the caller to report.
#pragma once

#include "app/cli/options.h"

bool command_render(const Options *options, Error *error);
bool command_check(const Options *options, Error *error);
bool command_bench(const Options *options, Error *error);
bool command_export(const Options *options, Error *error);
bool command_new(const Options *options, Error *error);
