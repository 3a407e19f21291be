// Estimates what each kernel would lose on a size that was not measured.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "import/timings.h"

namespace gemmlogic::analysis {

// Estimates from the measured sizes that are nearest.
class NeighbourEstimate {
 public:
  // `sizes` are of one problem type, and each of `kernels` can compute one of them at least. Both
  // must outlive this object.
  NeighbourEstimate(const TimedSizes& sizes, const std::vector<uint32_t>& kernels);

  // Returns the loss to expect of each of the kernels, in their order.
  std::vector<float> At(const SizeKey& size) const;

 private:
  // The logarithms of a size's four numbers.
  using Point = std::array<float, 4>;

  // How many neighbours count, and how much a difference in K does beside one in M or N.
  struct Reach {
    size_t neighbours = 1;
    float k_weight = 1;
  };

  static Point PointOf(const SizeKey& size);
  // The size with the index `without` is no neighbour.
  std::vector<float> Estimate(const Point& point, Reach reach, size_t without) const;
  double LossWhenLeftOut(Reach reach) const;

  const TimedSizes& sizes_;
  const std::vector<uint32_t>& kernels_;
  std::vector<Point> points_;
  Reach reach_;
};

}  // namespace gemmlogic::analysis
