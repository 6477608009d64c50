// Gradient noise, from -1 to 1. It is inline and has no branches, so that a loop over many points
// can become vector instructions.
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

#define NOISE_INLINE static inline __attribute__((always_inline))

enum { NOISE_AXES = 4 };

// A coordinate's place in the lattice.
typedef struct {
  uint32_t cell;
  double within, eased;
} LatticePlace;

NOISE_INLINE LatticePlace lattice_place(double coordinate) {
  double start = floor(coordinate), t = coordinate - start;
  return (LatticePlace){(uint32_t)(int64_t)(fabs(start) < 0x1p62 ? start : 0), t,
                        t * t * t * (t * (t * 6 - 15) + 10)};
}

// From -1 to 1, out of the low 21 bits: they go straight into a double between 2 and 4.
NOISE_INLINE double slope_from(uint64_t bits) {
  uint64_t pattern = UINT64_C(1) << 62 | (bits & 0x1FFFFF) << 31;
  double slope;
  memcpy(&slope, &pattern, sizeof slope);
  return slope - 3;
}

// The height of a slope that is 0 on a corner of the lattice, weighed by how near that is. Each
// part of the slope is a third of the corner's hash, but for the fourth, which is hashed once more.
NOISE_INLINE double corner_height(LatticePlace x, LatticePlace y, LatticePlace z, unsigned corner,
                                  uint32_t layer, double layer_offset) {
  const uint64_t mixer = UINT64_C(0xD6E8FEB86659FD93);
  unsigned far_x = corner & 1, far_y = corner >> 1 & 1, far_z = corner >> 2;
  uint64_t hash = (x.cell + far_x) * UINT64_C(0x9E3779B97F4A7C15) ^
                  (y.cell + far_y) * UINT64_C(0xC2B2AE3D27D4EB4F) ^
                  (z.cell + far_z + UINT64_C(1)) * mixer ^ layer * UINT64_C(0xA0761D6478BD642F);
  hash = (hash ^ hash >> 32) * mixer;
  hash = (hash ^ hash >> 32) * mixer;
  double height = slope_from(hash >> 43) * (x.within - far_x) +
                  slope_from(hash >> 22) * (y.within - far_y) +
                  slope_from(hash >> 1) * (z.within - far_z);
  if (layer_offset != 0) height += slope_from((hash ^ hash >> 32) * mixer >> 43) * layer_offset;
  return (far_x ? x.eased : 1 - x.eased) * (far_y ? y.eased : 1 - y.eased) *
         (far_z ? z.eased : 1 - z.eased) * height;
}

// The eight slopes around a point, blended smoothly, in one layer of the fourth axis.
NOISE_INLINE double layer_height(double x, double y, double z, uint32_t layer,
                                 double layer_offset) {
  // Such noise is 0 on its lattice, so that is kept clear of whole numbers, which loops pass in.
  // Three axes are enough for that, and then a fourth coordinate of 0 lies in one layer.
  LatticePlace on_x = lattice_place(x + 0.371), on_y = lattice_place(y + 0.613),
               on_z = lattice_place(z + 0.457);
  double sum = 0;
#pragma GCC unroll 8
  for (unsigned corner = 0; corner < 8; corner++)
    sum += corner_height(on_x, on_y, on_z, corner, layer, layer_offset);
  return sum;
}

// Most heights are small. This spreads them out, and bends the rare large ones into -1..1.
NOISE_INLINE double spread_height(double height) {
  double spread = 2 * height;
  return spread / sqrt(sqrt(1 + spread * spread * spread * spread));
}

// noise_at, where the fourth coordinate is 0.
NOISE_INLINE double noise_in_space(double x, double y, double z) {
  return spread_height(layer_height(x, y, z, 0, 0));
}

double noise_at(const double point[NOISE_AXES]);
