// A kernel's loss is estimated as the mean of its losses on the nearest measured sizes, weighted by
// closeness in the logarithms of the sizes. Copying the nearest size's winner would follow the
// noise of the timings, and would prefer a kernel that is narrowly first here and far behind next
// door:
//
//              at 256   at 512   estimate at 362
//   brittle     0.00     0.60        0.30
//   steady      0.02     0.00        0.01
//
// How many neighbours count depends on how noisy and how dense the results are. So a few choices
// are tried, each by estimating measured sizes from the others, and the one that loses least is
// used.

#include "import/neighbours.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gemmlogic::analysis {

NeighbourEstimate::NeighbourEstimate(const TimedSizes& sizes, const std::vector<uint32_t>& kernels)
    : sizes_(sizes), kernels_(kernels) {
  for (const TimedSize* size : sizes) points_.push_back(PointOf(SizeKeyOf(size->problem)));
  double least = HUGE_VAL;
  for (const float k_weight : {1.0F, 0.25F, 0.0625F}) {
    for (const size_t neighbours : {4, 2, 1, 8, 16, 32}) {
      const double loss = LossWhenLeftOut({neighbours, k_weight});
      if (loss >= least) continue;
      least = loss;
      reach_ = {neighbours, k_weight};
    }
  }
}

std::vector<float> NeighbourEstimate::At(const SizeKey& size) const {
  return Estimate(PointOf(size), reach_, sizes_.size());
}

NeighbourEstimate::Point NeighbourEstimate::PointOf(const SizeKey& size) {
  Point point = {};
  std::ranges::transform(size, point.begin(),
                         [](int64_t side) { return std::log2(static_cast<float>(side)); });
  return point;
}

std::vector<float> NeighbourEstimate::Estimate(const Point& point, Reach reach,
                                               size_t without) const {
  // A size at the very point weighs about ten times as much as one that is twice as large.
  constexpr float kNearby = 0.1F;
  // This is the estimate for a kernel that can compute none of the neighbours.
  constexpr float kNothingKnown = 100;
  std::vector<std::pair<float, size_t>> nearest;
  nearest.reserve(points_.size());
  for (size_t i = 0; i < points_.size(); ++i) {
    const auto square = [&](size_t axis) {
      return (points_[i][axis] - point[axis]) * (points_[i][axis] - point[axis]);
    };
    if (i != without)
      nearest.emplace_back(square(0) + square(1) + square(2) + reach.k_weight * square(3), i);
  }
  const size_t count = std::min(reach.neighbours, nearest.size());
  std::ranges::partial_sort(nearest, nearest.begin() + static_cast<ptrdiff_t>(count));
  nearest.resize(count);

  std::vector<float> losses(kernels_.size());
  std::vector<float> weights(kernels_.size());
  for (const auto& [distance, index] : nearest) {
    const float weight = 1 / (distance + kNearby);
    for (size_t i = 0; i < kernels_.size(); ++i) {
      const float loss = sizes_[index]->losses[kernels_[i]];
      if (loss == kCannotCompute) continue;
      losses[i] += weight * loss;
      weights[i] += weight;
    }
  }
  for (size_t i = 0; i < losses.size(); ++i) {
    losses[i] = weights[i] != 0 ? losses[i] / weights[i] : kNothingKnown;
  }
  return losses;
}

double NeighbourEstimate::LossWhenLeftOut(Reach reach) const {
  constexpr size_t kMostTrials = 500;
  double sum = 0;
  for (size_t index = 0; index < sizes_.size(); index += 1 + sizes_.size() / kMostTrials) {
    const std::vector<float> estimates = Estimate(points_[index], reach, index);
    float least = kCannotCompute;
    float loss = 0;
    for (size_t i = 0; i < kernels_.size(); ++i) {
      const float real = sizes_[index]->losses[kernels_[i]];
      if (real == kCannotCompute || estimates[i] >= least) continue;
      least = estimates[i];
      loss = real;
    }
    sum += loss;
  }
  return sum;
}

}  // namespace gemmlogic::analysis
