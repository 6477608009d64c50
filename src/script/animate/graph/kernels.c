// Plain loops, which the C compiler turns into vector instructions. On x86-64 this file is compiled
// three times: see src/CMakeLists.txt.
#include "script/animate/graph/kernels.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "math/noise.h"

#ifndef VECTOR_BITS
#define VECTOR_BITS 128
#endif

// SLEEF's "cinz" and "finz" functions give the same bits at every width, whatever is in the other
// lanes. Without SLEEF, a vector is one number.
#ifdef __x86_64__
#include <sleef.h>
typedef double Vector __attribute__((vector_size(VECTOR_BITS / 8)));
#if VECTOR_BITS == 512
#define OF_VECTOR(name) Sleef_finz_##name##d8_u10avx512f
#define OF_NUMBER(name) Sleef_finz_##name##d1_u10purecfma
#elif VECTOR_BITS == 256
#define OF_VECTOR(name) Sleef_finz_##name##d4_u10avx2
#define OF_NUMBER(name) Sleef_finz_##name##d1_u10purecfma
#else
#define OF_VECTOR(name) Sleef_cinz_##name##d2_u10sse2
#define OF_NUMBER(name) Sleef_cinz_##name##d1_u10purec
#endif
#else
typedef double Vector;
#define OF_VECTOR(name) name
#define OF_NUMBER(name) name
#endif

static inline double saturate(double x) {
  double above_0 = x > 0 ? x : 0;
  return above_0 < 1 ? above_0 : 1;
}

static inline double power_below(double size, double power, double factor) {
  return size * (power * factor) < 1e6 ? power * factor : power;
}

// As `widen`, but it finds the power of ten by halving, with no loop.
static inline double widen_lane(double x) {
  double size = fabs(x), power = power_below(size, power_below(size, 1, 1e16), 1e8);
  power = power_below(size, power_below(size, power_below(size, power, 1e4), 1e2), 1e1);
  power = size * power < 1e6 ? power * 10 : power;
  double seven_digits = rint(x * power) / power;
  bool is_short = ((float)seven_digits == x) & (size >= 1e-15) & (size < 1e7);
  return is_short ? seven_digits : x + 0.0;
}

// As color_from_hsv gives the primary at `peak`, for a hue within one turn of 0.
static inline double primary(double hue, double saturation, double value, double peak) {
  double away = fabs(hue - peak - 360 * rint((hue - peak) * (1.0 / 360)));
  return (float)(value * (1 - saturation * saturate(away / 60 - 1)));
}

// Lua's %, from what fmod left.
static inline double floored(double left, double divisor) {
  bool opposite = ((left > 0) & (divisor < 0)) | ((left < 0) & (divisor > 0));
  return opposite ? left + divisor : left;
}

// A lane that is not in use may hold anything.
static inline int64_t integer(double x) { return fabs(x) < 0x1p62 ? (int64_t)x : 0; }

static inline int64_t shift_left(int64_t x, int64_t places) {
  if (places <= -64 || places >= 64) return 0;
  return (int64_t)(places < 0 ? (uint64_t)x >> -places : (uint64_t)x << places);
}

// The next three give NaN where the library's function is needed.

// The divisor is split so that its products with the quotient are exact, and so is the result.
static inline double quick_fmod(double x, double y) {
  double size = fabs(y), high = (float)size, quotient = floor(fabs(x) / size);
  double left = fabs(x) - quotient * high - quotient * (size - high);
  bool exact = (quotient < (high == size ? 0x1p28 : 0x1p22)) & (size > 1e-30) & (size < 1e30);
  return exact ? copysign(left < 0 ? left + size : left, x) : NAN;
}

static inline double quick_length(double x, double y, double z) {
  double squared = x * x + y * y + z * z;
  return ((squared >= DBL_MIN) & (squared <= DBL_MAX)) ? sqrt(squared) : NAN;
}

static inline double quick_noise(double x, double y, double z, double w) {
  return w == 0 ? noise_in_space(x, y, z) : NAN;
}

// Runs `statement` for each lane, with its number in `lane` and its operands in a, b, c and d.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH_LANE(pragma, statement)                                                               \
  const Column first = in[0], second = in[1], third = in[2], fourth = in[3];                       \
  for (size_t group = 0; group < count; group += LANE_GROUP) {                                     \
    const double *as = column_from(first, group), *bs = column_from(second, group),                \
                 *cs = column_from(third, group), *ds = column_from(fourth, group);                \
    pragma for (size_t i = 0; i < LANE_GROUP; i++) {                                               \
      __attribute__((unused)) size_t lane = group + i;                                             \
      __attribute__((unused)) double a = as[i], b = bs[i], c = cs[i], d = ds[i];                   \
      statement;                                                                                   \
    }                                                                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)

#define KERNEL(name) static void run_##name(double *restrict out, const Column in[], size_t count)
#define LANE_KERNEL(name, result)                                                                  \
  KERNEL(name) { EACH_LANE(_Pragma("omp simd"), out[lane] = (result)) }
#define CALL_KERNEL(name, result)                                                                  \
  KERNEL(name) { EACH_LANE(_Pragma("GCC unroll 1"), out[lane] = (result)) }

LANE_OPERATIONS(LANE_KERNEL)
CALL_OPERATIONS(CALL_KERNEL)

static inline double sum_of(const double group[LANE_GROUP]) {
  double sum = 0;
#pragma omp simd reduction(+ : sum)
  for (size_t i = 0; i < LANE_GROUP; i++) sum += group[i];
  return sum;
}

LANE_KERNEL(widen_any, widen_lane(a))

// Whole numbers, which the places in a grid often are, need no widening.
KERNEL(WIDEN) {
  double inexact = fabs(in[0].lanes[0] - rint(in[0].lanes[0])), parts[LANE_GROUP] = {0};
  if (inexact == 0) {
    EACH_LANE(_Pragma("omp simd"), out[lane] = a + 0.0; parts[i] += fabs(a - rint(a)))
    inexact = sum_of(parts);
  }
  if (inexact != 0) run_widen_any(out, in, count);
}

static bool has_nan(const double *lanes, size_t count) {
  int64_t found = 0;
  for (size_t i = 0; i < count; i++) found |= lanes[i] != lanes[i];
  return found;
}

#define TWO_WAY_KERNEL(name, quick, slow)                                                          \
  LANE_KERNEL(quick_##name, quick)                                                                 \
  CALL_KERNEL(slow_##name, isnan(out[lane]) ? (slow) : out[lane])                                  \
  KERNEL(name) {                                                                                   \
    run_quick_##name(out, in, count);                                                              \
    if (has_nan(out, count)) run_slow_##name(out, in, count);                                      \
  }

TWO_WAY_KERNEL(FMOD, quick_fmod(a, b), fmod(a, b))
TWO_WAY_KERNEL(LENGTH, quick_length(a, b, c), hypot(hypot(a, b), c))
TWO_WAY_KERNEL(NOISE, quick_noise(a, b, c, d), noise_at((double[]){a, b, c, d}))

#define LIBRARY_KERNEL(name, function)                                                             \
  KERNEL(name) {                                                                                   \
    for (size_t lane = 0; lane < count; lane += sizeof(Vector) / sizeof(double)) {                 \
      Vector vector;                                                                               \
      memcpy(&vector, column_from(in[0], lane), sizeof vector);                                    \
      vector = OF_VECTOR(function)(vector);                                                        \
      memcpy(out + lane, &vector, sizeof vector);                                                  \
    }                                                                                              \
  }

LIBRARY_KERNEL(SIN, sin)
LIBRARY_KERNEL(COS, cos)

static bool breached(const Column in[], size_t count) {
  double found[LANE_GROUP] = {0};
  EACH_LANE(_Pragma("omp simd"), found[i] += ((a >= b) & (a <= c)) ? 0 : d)
  return sum_of(found) != 0;
}

static double sin_of_number(double x) { return OF_NUMBER(sin)(x); }
static double cos_of_number(double x) { return OF_NUMBER(cos)(x); }

#define TABLE_ENTRY(name, result) [OP_##name] = run_##name,
#define JOIN(a, b) a##b
#define KERNELS_OF(bits) JOIN(KERNELS_, bits)

const Kernels KERNELS_OF(VECTOR_BITS) = {
    {LANE_OPERATIONS(TABLE_ENTRY) CALL_OPERATIONS(TABLE_ENTRY) OTHER_OPERATIONS(TABLE_ENTRY)},
    breached,
    sin_of_number,
    cos_of_number,
};
