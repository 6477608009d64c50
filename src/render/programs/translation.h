// A user's shader that an ES driver has refused goes through platform/translator.h, as the text
// that the desktop would compile.
#pragma once

#include "render/programs/program_text.h"

// Whether that is worth a try.
bool translation_may_help(const Driver *driver, const Shader *shader);

// Replaces the `texts` of program_text_write. Fails at the user's line, for a mistake as well as
// for what ES cannot do.
bool translation_write(TextBuilder texts[STAGE_COUNT], const Driver *driver, Features features,
                       const Shader *shader, Error *error);
