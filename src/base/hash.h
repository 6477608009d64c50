// Content hashes. They are wide enough that equal hashes are taken to mean equal content.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <xxhash.h>

// Pass an earlier hash as the seed to cover several pieces.
static inline uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size) {
  return XXH3_64bits_withSeed(bytes, size, seed);
}

static inline uint64_t hash_text(uint64_t seed, const char *text) {
  return hash_bytes(seed, text, strlen(text));
}
