// Keeps our own GLSL from taking any name away from a user's that follows it.
#pragma once

#include "base/array.h"

// Adds `ours`, with an mc_ before each global name that `theirs` declares too, unless it is among
// the `shared` ones, which single spaces part. Then it undefines all our macros.
void glsl_make_way(TextBuilder *out, const char *ours, const char *theirs, const char *shared);
