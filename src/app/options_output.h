// The part of options_parse that concerns a render's output.
#pragma once

#include "app/options.h"

// Sets `output_kind`, and fails unless the output is named and suits the duration.
bool options_settle_output(Options *options, Error *error);
