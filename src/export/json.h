// JSON as text.
#pragma once

#include "base/array.h"

// In quotes. A stray byte becomes U+FFFD, and "<" is escaped, so that it is safe inside HTML too.
void json_add_string(TextBuilder *json, const char *text);

// The comma before a member or an item, unless it is the first.
void json_add_comma(TextBuilder *json);
