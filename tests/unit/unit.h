// What every C test includes: cmocka, and numbers that are random but the same in each run.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_contains(text, part)                                                                \
  do {                                                                                             \
    if (!strstr(text, part)) fail_msg("\"%s\" lacks \"%s\"", text, part);                          \
  } while (0)

static inline uint32_t random_below(uint64_t *seed, uint32_t limit) {
  *seed = *seed * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(*seed >> 33) % limit;
}

static inline float random_between(uint64_t *seed, float low, float high) {
  return low + (high - low) * (float)random_below(seed, 1 << 24) / (1 << 24);
}
