// Reading and setting by key: in the script's tables and objects, and in those that the function
// makes.
#pragma once

#include "script/animate/translate/value.h"

// What the input at this step from `parent` has at `row`.
Value read_input(Translator *t, Origin origin, int parent, TableKey key, Ref row);
Ref input_part(Translator *t, int input, Part part, Ref row);

// False unless it is a text or a constant whole number.
bool key_of(const Translator *t, Value value, TableKey *key);
static inline bool keys_equal(TableKey a, TableKey b) {
  return a.name == b.name && a.number == b.number;
}

// These three take no choice.
Value table_get(Translator *t, Value table, Value key);
void table_set(Translator *t, Value table, Value key, Value value);
Value table_length(Translator *t, Value table);

Value table_make(Translator *t);

// As the API's readers of arguments take them. A lone number counts only if `spread`.
Value as_vector(Translator *t, Value value, bool spread);
Value as_color(Translator *t, Value value);
// As read_color_part.
Ref as_color_part(Translator *t, Value value);
