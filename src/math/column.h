// One number for each of a block of things, in the form that vector instructions want.
#pragma once

#include <stddef.h>
#include <stdint.h>

// A column is a whole number of groups, and at most a block.
enum { LANE_GROUP = 16, LANE_BLOCK = 256 };

// If the number is the same for all, `lanes` is one group of it and `spread` is 0.
typedef struct {
  const double *lanes;
  size_t spread; // or else all ones
} Column;

static inline Column column_of_each(const double *lanes) { return (Column){lanes, SIZE_MAX}; }
static inline Column column_of_one(const double *group) { return (Column){group, 0}; }

static inline const double *column_from(Column column, size_t lane) {
  return column.lanes + (lane & column.spread);
}

static inline double column_at(Column column, size_t lane) { return *column_from(column, lane); }

static inline size_t whole_groups(size_t count) {
  return (count + LANE_GROUP - 1) / LANE_GROUP * LANE_GROUP;
}
