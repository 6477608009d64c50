#include "math/noise.h"

double noise_at(const double point[NOISE_AXES]) {
  if (point[3] == 0) return noise_in_space(point[0], point[1], point[2]);
  LatticePlace w = lattice_place(point[3]);
  double heights[2];
  for (unsigned i = 0; i < 2; i++)
    heights[i] = layer_height(point[0], point[1], point[2], w.cell + i, w.within - i);
  return spread_height(w.eased == 1 ? heights[1]
                                    : heights[0] + (heights[1] - heights[0]) * w.eased);
}
