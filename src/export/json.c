#include "export/json.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/text.h"

// As UTF-16, which is what JSON's escapes count in.
static void add_escape(TextBuilder *json, uint32_t character) {
  bool is_surrogate = character >> 11 == 0x1B;
  if (character < 0x10000)
    text_add(json, "\\u%04x", is_surrogate ? 0xFFFD : character);
  else
    text_add(json, "\\u%04x\\u%04x", 0xD7C0 + (character >> 10), 0xDC00 + (character & 0x3FF));
}

void json_add_string(TextBuilder *json, const char *text) {
  text_add(json, "\"");
  while (*text) {
    uint32_t character = text_next(&text);
    if (character >= ' ' && character <= '~' && !strchr("\"\\<", (int)character))
      text_add(json, "%c", (char)character);
    else
      add_escape(json, character);
  }
  text_add(json, "\"");
}

void json_add_comma(TextBuilder *json) {
  const Bytes *bytes = &json->bytes;
  if (bytes->count && !strchr("[{", bytes->items[bytes->count - 1])) text_add(json, ",");
}

void json_add_name(TextBuilder *json, const char *name) {
  json_add_comma(json);
  text_add(json, "\"%s\":", name);
}

static void add_float(TextBuilder *json, float number) {
  text_add(json, "%.9g", isnan(number) ? 0 : fminf(fmaxf(number, -FLT_MAX), FLT_MAX) + 0.0);
}

void json_add_number(TextBuilder *json, const char *name, float number) {
  json_add_name(json, name);
  add_float(json, number);
}

void json_add_numbers(TextBuilder *json, const char *name, const float *numbers, size_t count) {
  json_add_name(json, name);
  for (size_t i = 0; i < count; i++) {
    text_add(json, i ? "," : "[");
    add_float(json, numbers[i]);
  }
  text_add(json, "]");
}
