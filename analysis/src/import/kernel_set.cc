// This is the k-medians problem, so all sets are tried only where they are few. Elsewhere kernels
// are added greedily, and then each is exchanged for the best other until that gains nothing.
//
//              size 1   size 2
//   narrow       0.0      0.9
//   middling     0.3      0.3
//   wide         0.9      0.0
//
// For two kernels, the greedy step takes `middling` and then `narrow`, which lose 0.3. The exchange
// puts `wide` in place of `middling`, and nothing is lost.

#include "import/kernel_set.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace gemmlogic::analysis {
namespace {

// This is what a size without a kernel counts for. It is far above the loss of any real kernel.
constexpr float kUnservedLoss = 1e4;
// All sets are tried if that takes at most so many comparisons.
constexpr double kMostComparisons = 2e8;

class SetSearch {
 public:
  explicit SetSearch(const TimedSizes& sizes)
      : sizes_(sizes), kernel_count_(static_cast<uint32_t>(sizes.front()->losses.size())) {}

  KernelSet Run(size_t count) && {
    if (count >= kernel_count_) {
      best_.resize(kernel_count_);
      std::iota(best_.begin(), best_.end(), 0);
      return {best_};
    }
    auto comparisons = static_cast<double>(sizes_.size() * count);
    for (size_t i = 0; i < count; ++i) {
      comparisons *= static_cast<double>(kernel_count_ - i) / static_cast<double>(i + 1);
    }
    const bool exhaustive = count == 1 || comparisons <= kMostComparisons;
    if (exhaustive) {
      TryAll({}, count);
    } else {
      while (best_.size() < count && Complete(best_, 0)) continue;
      while (Exchange()) continue;
    }
    std::ranges::sort(best_);
    return {best_, exhaustive || best_loss_ == 0};
  }

 private:
  // Adds the best kernel from `first` on to `set`, and keeps the result if none was as good yet.
  bool Complete(std::vector<uint32_t> set, uint32_t first) {
    std::vector<double> sums(kernel_count_ - first);
    for (const TimedSize* size : sizes_) {
      float least = kUnservedLoss;
      for (const uint32_t kernel : set) least = std::min(least, size->losses[kernel]);
      for (size_t i = 0; i < sums.size(); ++i) sums[i] += std::min(least, size->losses[first + i]);
    }
    const auto best = std::ranges::min_element(sums);
    if (*best >= best_loss_) return false;
    set.push_back(first + static_cast<uint32_t>(best - sums.begin()));
    best_ = std::move(set);
    best_loss_ = *best;
    return true;
  }

  void TryAll(std::vector<uint32_t> set, size_t missing) {
    const uint32_t first = set.empty() ? 0 : set.back() + 1;
    if (missing == 1) {
      Complete(std::move(set), first);
      return;
    }
    set.push_back(first);
    for (; set.back() + missing <= kernel_count_; ++set.back()) TryAll(set, missing - 1);
  }

  // Returns whether exchanging some kernel gained anything.
  bool Exchange() {
    bool gained = false;
    for (const uint32_t kernel : std::vector(best_)) {
      std::vector<uint32_t> others = best_;
      std::erase(others, kernel);
      gained |= Complete(std::move(others), 0);
    }
    return gained;
  }

  const TimedSizes& sizes_;
  uint32_t kernel_count_;
  std::vector<uint32_t> best_;
  double best_loss_ = HUGE_VAL;
};

}  // namespace

KernelSet ChooseKernels(const TimedSizes& sizes, size_t count) {
  return SetSearch(sizes).Run(count);
}

}  // namespace gemmlogic::analysis
