// The child's properties and data. Setting one only notes what is to be stored at the end.
#pragma once

#include "script/animate/translate/value.h"

Ref child_index(Translator *t);
// As it is stored, after all that has been set so far.
Ref child_trait(Translator *t, Trait trait);

// Any but `data` and the methods.
Value child_get(Translator *t, const char *name);
void child_set(Translator *t, const char *name, Value value);
void child_move(Translator *t, Value offset);

Value child_get_data(Translator *t, TableKey key);
void child_set_data(Translator *t, TableKey key, Value value); // which is no choice
