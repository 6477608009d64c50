// The commands. False is a failure, for the caller to report.
#pragma once

#include "app/project.h"

bool command_window(Project *project, Error *error);
bool command_render(Project *project, Error *error);
bool command_check(Project *project, Error *error);
bool command_bench(Project *project, Error *error);
bool command_new(const Options *options, Error *error);
