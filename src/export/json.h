// JSON as text.
#pragma once

#include "base/array.h"

// In quotes. A stray byte becomes U+FFFD, and "<" is escaped, so that it is safe inside HTML too.
void json_add_string(TextBuilder *json, const char *text);

// The comma before a member or an item, unless it is the first.
void json_add_comma(TextBuilder *json);

// `"name":`, after any comma.
void json_add_name(TextBuilder *json, const char *name);

// A member that holds one number, or a list of `count`. Each reads back as the same float. One that
// is not finite becomes the nearest that is, and NaN becomes 0.
void json_add_number(TextBuilder *json, const char *name, float number);
void json_add_numbers(TextBuilder *json, const char *name, const float *numbers, size_t count);
