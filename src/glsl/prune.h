// Lets one text serve two stages, each of which refuses some of what the other allows.
#pragma once

#include "base/array.h"

// Adds `text` with its lines in place, but with no bodies to the functions that `entry` can never
// call.
void glsl_prune(TextBuilder *out, const char *text, const char *entry);
