#include "base/text.h"

#include <stdbool.h>
#include <string.h>

void text_copy(char *out, size_t capacity, const char *text, size_t size) {
  if (size >= capacity) {
    size = capacity - 1;
    while (size > 0 && text_continues(text[size])) size--;
  }
  memmove(out, text, size);
  out[size] = '\0';
}

void text_remove(char *text, const char *part) {
  size_t size = strlen(part);
  while ((text = strstr(text, part))) memmove(text, text + size, strlen(text + size) + 1);
}

size_t text_bom_size(const char *text, size_t size) {
  return size >= 3 && !memcmp(text, "\xEF\xBB\xBF", 3) ? 3 : 0;
}

bool text_is_wide(const char *text, size_t size) {
  return size >= 2 && (!memcmp(text, "\xFF\xFE", 2) || !memcmp(text, "\xFE\xFF", 2));
}

uint32_t text_next(const char **text) {
  enum { REPLACEMENT = 0xFFFD, LAST = 0x10FFFF };
  uint32_t character = (unsigned char)*(*text)++;
  if (character < 0x80) return character;
  if (character < 0xC2 || character > 0xF4) return REPLACEMENT;
  int more = 1 + (character >= 0xE0) + (character >= 0xF0);
  character &= 0x3FU >> more;
  for (; more > 0; more--) {
    if (!text_continues(**text)) return REPLACEMENT;
    character = character << 6 | ((unsigned char)*(*text)++ & 0x3FU);
  }
  return character <= LAST ? character : REPLACEMENT;
}
