// What the fuzz targets share. Each is a libFuzzer program; run.py gives them their first inputs.
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
#define FUZZ_TARGET int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)

#define require(condition)                                                                         \
  do {                                                                                             \
    if (!(condition)) fprintf(stderr, "%s:%d: not %s\n", __FILE__, __LINE__, #condition), abort(); \
  } while (0)

// A copy with a NUL after it and no room to spare, so that reading further is caught.
static inline char *fuzz_text(const uint8_t *data, size_t size) {
  char *text = memory_zeroed(NULL, size + 1);
  require(text);
  return size ? memcpy(text, data, size) : text;
}

static inline void require_message(const Error *error, Fault fault) {
  require(error->fault == fault && error->message[0]);
}
