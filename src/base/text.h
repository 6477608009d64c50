// UTF-8 text.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Copies `size` bytes and a NUL, or as many whole characters as fit.
void text_copy(char *out, size_t capacity, const char *text, size_t size);

// Takes each `part`, which is not empty, out of `text`.
void text_remove(char *text, const char *part);

// How many bytes of `text` are a UTF-8 byte order mark: 3 or 0.
size_t text_bom_size(const char *text, size_t size);

// Whether `text` starts with the byte order mark of UTF-16 or UTF-32.
bool text_is_wide(const char *text, size_t size);

// Whether the byte of NUL-terminated text at `at` is the last of a line, by any convention.
static inline bool text_ends_line(const char *at) {
  return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

// Whether the byte is part of a character, and not its first.
static inline bool text_continues(char byte) { return ((unsigned char)byte & 0xC0) == 0x80; }

// Reads one character of NUL-terminated text and moves past it. A stray byte reads as U+FFFD.
uint32_t text_next(const char **text);
