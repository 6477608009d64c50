// Fits a user's GLSL, of whatever age, to the driver's.
#pragma once

#include "base/array.h"
#include "glsl/source.h"

// The driver's version, such as 450, or else this, which no desktop driver of ours has.
enum { GLSL_ES = 300 };

// Added to a name that was free in WebGL 1 but is taken in GLSL 3.30.
#define GLSL_RENAMED "_renamed"

// In a whole stage, this comes just before the user's own text.
#define GLSL_USERS_START "#line 1\n"

// What the renderer adds to a user's stage.
typedef struct {
  const char *prelude;    // goes before it
  const char *supplied;   // inputs that the prelude declares in its place, parted by spaces
  const char *main_start; // statements for the start of main(), on one line
} GlslAdditions;

// Adds what a stage must start with. The user's `text`, which may be empty, has a say in it.
void glsl_add_heading(TextBuilder *out, const char *text, int driver_version);

// Adds the whole stage, with the user's own line numbers.
void glsl_translate(TextBuilder *out, const char *text, ShaderStage stage, int driver_version,
                    const GlslAdditions *additions);
