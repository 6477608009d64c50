// Goes through bytecode as Lua would, but for all children at once, and builds the graph as it
// goes. At a branch it takes both ways, and where they meet it merges their registers. Loops are
// written out, and so are calls.
#pragma once

#include "script/animate/translate/value.h"

Values interpret_call(Translator *t, Value function, const Values *arguments);
