// The operations on columns. Every lane is a double: a truth value is 0 or 1, and an integer is
// below 2^53, where doubles hold it exactly.
#pragma once

// X(NAME, the result for one lane of the operands a, b, c and d). Each gives the very bits that Lua
// or the API would.
#define LANE_OPERATIONS(X)                                                                         \
  X(ADD, a + b)                                                                                    \
  X(SUBTRACT, a - b)                                                                               \
  X(MULTIPLY, (a * b))                                                                             \
  X(DIVIDE, a / b)                                                                                 \
  X(NEGATE, -a)                                                                                    \
  X(ABS, fabs(a))                                                                                  \
  X(SQRT, sqrt(a))                                                                                 \
  X(FLOOR, floor(a))                                                                               \
  X(CEIL, ceil(a))                                                                                 \
  X(LESS, a < b ? 1.0 : 0.0)                                                                       \
  X(AT_MOST, a <= b ? 1.0 : 0.0)                                                                   \
  X(EQUAL, a == b ? 1.0 : 0.0)                                                                     \
  X(NOT, 1 - a)                                                                                    \
  X(AND, (a * b))                                                                                  \
  X(OR, a > b ? a : b)                                                                             \
  X(SELECT, a != 0 ? b : c)                                                                        \
  X(SATURATE, saturate(a))                                                                         \
  X(NARROW, (float)a)                                                                              \
  X(PRIMARY, primary(a, b, c, d))                                                                  \
  X(FLOORED, floored(a, b))

// Those that the compiler cannot turn into vector instructions.
#define CALL_OPERATIONS(X)                                                                         \
  X(POWER, b == 2 ? a * a : pow(a, b))                                                             \
  X(TAN, tan(a))                                                                                   \
  X(ASIN, asin(a))                                                                                 \
  X(ACOS, acos(a))                                                                                 \
  X(ATAN, atan2(a, b))                                                                             \
  X(EXP, exp(a))                                                                                   \
  X(LOG, log(a))                                                                                   \
  X(LOG2, log2(a))                                                                                 \
  X(LOG10, log10(a))                                                                               \
  X(BIT_AND, (double)(integer(a) & integer(b)))                                                    \
  X(BIT_OR, (double)(integer(a) | integer(b)))                                                     \
  X(BIT_XOR, (double)(integer(a) ^ integer(b)))                                                    \
  X(SHIFT_LEFT, (double)shift_left(integer(a), integer(b)))

// Those that have a function of their own.
#define OTHER_OPERATIONS(X) X(WIDEN, ) X(SIN, ) X(COS, ) X(FMOD, ) X(LENGTH, ) X(NOISE, )

#define OPERATION_NAME(name, result) OP_##name,

typedef enum {
  // clang-format off
  LANE_OPERATIONS(OPERATION_NAME) CALL_OPERATIONS(OPERATION_NAME) OTHER_OPERATIONS(OPERATION_NAME)
  KERNEL_COUNT,
  // clang-format on
  OP_CONSTANT = KERNEL_COUNT,
  OP_CLOCK,  // the Clock in `detail`
  OP_INDEX,  // the child's place, from 1
  OP_TRAIT,  // the child's Trait in `detail`
  OP_LOOKUP, // row a of an input; see lookup_detail
  OP_GUARD,  // no result: wherever d holds, a must lie from b to c. `detail` is a Breach
} Operation;

enum { MOST_OPERANDS = 4 };

// The last is 0, for a value that translation must not count on.
typedef enum { CLOCK_TIME, CLOCK_STEP, CLOCK_POSE_TIME, CLOCK_UNKNOWN, CLOCK_COUNT } Clock;

// What it means if a guard does not hold. But for the last, those children go through the loop.
typedef enum {
  BREACH_NONE,
  BREACH_NEW_KEY,  // key_down has yet to take over a key
  BREACH_VALUE,    // most likely an error, which the loop raises
  BREACH_OVERFLOW, // an integer is too large for a lane
  BREACH_SPECIAL,  // the runner's own: a pose is set on a light, a label or a matrix
  BREACH_STALE,    // a number that was built into the program has changed
} Breach;
