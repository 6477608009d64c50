// The code of the operations, once for each set of vector instructions.
#pragma once

#include <stdbool.h>

#include "math/column.h"
#include "script/animate/graph/operations.h"

// `count` is whole groups. No operand overlaps the result, and those that are not used are valid.
typedef void Kernel(double *restrict result, const Column operands[MOST_OPERANDS], size_t count);

typedef struct {
  Kernel *run[KERNEL_COUNT];
  bool (*breached)(const Column operands[MOST_OPERANDS], size_t count); // see OP_GUARD
  // One lane of OP_SIN and OP_COS, to the bit.
  double (*sin)(double), (*cos)(double);
} Kernels;

extern const Kernels KERNELS_128, KERNELS_256, KERNELS_512;

// The widest that the processor has, up to `bits` unless that is 0.
static inline const Kernels *kernels_widest(int bits) {
#ifdef __x86_64__
  bool has_256 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  bool has_512 =
      has_256 && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
  if ((!bits || bits >= 512) && has_512) return &KERNELS_512;
  if ((!bits || bits >= 256) && has_256) return &KERNELS_256;
#endif
  (void)bits;
  return &KERNELS_128;
}
