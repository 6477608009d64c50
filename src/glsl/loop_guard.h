// Gives a shader's loops a way out, once they have taken too many turns between them:
//   for (A; B; C) BODY    becomes    for (A; B; C) if (mc_spent(LINE)) break; else BODY
//   while (B)             becomes    while (!mc_spent(LINE) && (B))
#pragma once

#include "base/array.h"
#include "glsl/source.h"

// Adds a translated stage, to be followed by shaders/loop_guard.glsl. Our own loops are left alone,
// and those that plainly count an int up to a fixed number are left for the compiler to unroll.
void glsl_guard_loops(TextBuilder *out, const char *text);

// The same for every loop, and `discard` and `main` are handed over to shaders/loop_check.glsl. A
// fragment stage's outputs become plain variables, to make way for that file's own.
void glsl_guard_for_check(TextBuilder *out, const char *text, ShaderStage stage);
