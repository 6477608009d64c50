// Turns the desktop's GLSL into GLSL ES 3.00, which is what WebGL 2 takes. translator/ does the
// work, and no_translator/ stands in for it in a build without the player. For one thread only.
#pragma once

#include <stdbool.h>

// ES reserves more names than the desktop does. So this is put into each one that does not start
// with mc_. Take it out wherever it stands.
#define TRANSLATOR_MARK "Mc0"

// ES has no initialisers for uniforms. A translation ends with a line for each element and field
// that had one: this, its name without marks, and its numbers, parted by spaces.
#define TRANSLATOR_INITIAL_VALUE "\n// initial "

bool translator_is_present(void);

// These give a stage that starts with `#version`, or else a compiler's log that says what is wrong
// or what ES cannot do. It lasts until the next call. A stage in ES is only checked.
const char *translator_run_fragment(const char *text);
// Fits the outputs to the inputs of `fragment`, which is a copy of a translation.
const char *translator_run_vertex(const char *text, const char *fragment);
