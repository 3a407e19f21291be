// The selector's grid search rounds M, N and the batch count up, and then takes the row with the
// nearest K whose solution accepts the problem. Measured sizes as its rows would send a problem to
// whichever happens to have the next M, however far its N. So the rows form a full lattice, and
// each has the kernel that is expected to lose least in the middle of what the row answers.
//
// With M measured at 16, 64 and 256, the rows have an M of 32, 128 and 256, so that M = 40 gets the
// kernel that suits 64. Of equal kernels along K, only those beside a change need a row.
//
// Many problems lack the multiples that a kernel needs, and would get the kernel of some distant K.
// So the best kernel for any size stands between two of its rows, where it is nearest only to the
// problems that are turned down and to one odd K. Kernels that need less workspace or LDS than all
// of a cell's others are reserves, at a K that is never the nearest:
//
//   K = 256 aligned, 257 ragged, 258 aligned, 1000000000000 frugal

#include "import/grid.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <utility>

#include "import/neighbours.h"

namespace gemmlogic::analysis {
namespace {

// The most steps along M, N, the batch count and K.
constexpr size_t kMostSteps[] = {24, 24, 4, 12};
// The K of a cell's first reserve. No step goes past half of it.
constexpr int64_t kReserveK = 1'000'000'000'000;

// One step of an axis: the value that it is chosen for, and the largest that it answers.
struct GridStep {
  int64_t middle;
  int64_t bound;
};

// The steps are the measured values or, if those are many, evenly spaced in their logarithm.
std::vector<GridStep> StepsAlong(const TimedSizes& sizes, size_t axis) {
  std::set<int64_t> values;
  for (const TimedSize* size : sizes) {
    values.insert(std::min(SizeKeyOf(size->problem)[axis], kReserveK / 2));
  }
  if (const size_t most = kMostSteps[axis]; values.size() > most) {
    const auto low = static_cast<double>(*values.begin());
    const auto high = static_cast<double>(*values.rbegin());
    values.clear();
    for (size_t i = 0; i < most; ++i) {
      const double part = static_cast<double>(i) / static_cast<double>(most - 1);
      values.insert(std::llround(low * std::pow(high / low, part)));
    }
  }
  std::vector<GridStep> steps;
  for (const int64_t value : values) {
    if (!steps.empty()) {
      const double between =
          std::sqrt(static_cast<double>(steps.back().middle) * static_cast<double>(value));
      steps.back().bound =
          std::clamp(static_cast<int64_t>(between), steps.back().middle, value - 1);
    }
    steps.push_back({value, value});
  }
  return steps;
}

// Returns whether `lenient` accepts every problem that `strict` does, on any device.
bool AsksNoMore(const editor::HostKernel& lenient, const editor::HostKernel& strict) {
  return HasMultiplesFor(lenient, {std::max<int64_t>(strict.multiple_m, 1),
                                   std::max<int64_t>(strict.multiple_n, 1), 1,
                                   std::max<int64_t>(strict.multiple_k, 1)}) &&
         lenient.lds_bytes <= strict.lds_bytes && lenient.workspace <= strict.workspace &&
         lenient.workspace_per_element <= strict.workspace_per_element;
}

class GridMaker {
 public:
  GridMaker(const TimedSizes& sizes, const std::vector<editor::HostKernel>& kernels,
            const std::vector<uint32_t>& chosen)
      : sizes_(sizes), estimate_(sizes, chosen), depths_(StepsAlong(sizes, 3)) {
    for (const uint32_t kernel : chosen) kernels_.push_back(&kernels[kernel]);
  }

  std::vector<editor::HostRow> Run() && {
    const std::vector<GridStep> along_n = StepsAlong(sizes_, 1);
    const std::vector<GridStep> batches = StepsAlong(sizes_, 2);
    for (const GridStep& m : StepsAlong(sizes_, 0)) {
      for (const GridStep& n : along_n) {
        for (const GridStep& batch : batches) AddCell(m, n, batch);
      }
    }
    return std::move(rows_);
  }

 private:
  using Kernel = const editor::HostKernel*;

  // Returns the kernel with the least loss among those that are `eligible`, or null if none is.
  template <typename Eligible>
  Kernel Least(const std::vector<float>& losses, Eligible eligible) const {
    std::optional<size_t> best;
    for (size_t i = 0; i < losses.size(); ++i) {
      if ((!best || losses[i] < losses[*best]) && eligible(kernels_[i])) best = i;
    }
    return best ? kernels_[*best] : nullptr;
  }

  void AddCell(const GridStep& m, const GridStep& n, const GridStep& batch) {
    // For each K, these are the best kernel and the best that needs no multiples.
    std::vector<std::pair<Kernel, Kernel>> best;
    std::vector<float> sums(kernels_.size());
    for (const GridStep& k : depths_) {
      const std::vector<float> losses = estimate_.At({m.middle, n.middle, batch.middle, k.middle});
      best.emplace_back(Least(losses, [](Kernel /*any*/) { return true; }),
                        Least(losses, [](Kernel each) { return TakesAnySize(*each); }));
      std::ranges::transform(sums, losses, sums.begin(), std::plus());
    }
    std::set<Kernel> present;
    const auto add = [&](int64_t k, Kernel kernel) {
      rows_.push_back({{m.bound, n.bound, batch.bound, k}, kernel});
      present.insert(kernel);
    };
    for (size_t i = 0; i < best.size(); ++i) {
      const bool is_last = i + 1 == best.size();
      const bool needed =
          (i > 0 && best[i - 1] != best[i]) || (is_last ? present.empty() : best[i + 1] != best[i]);
      if (!needed) continue;
      const auto [first, ragged] = best[i];
      const int64_t k = depths_[i].middle;
      const int64_t odd = (k + 1) | 1;
      add(k, first);
      if (ragged == nullptr || ragged == first || (!is_last && odd + 1 >= depths_[i + 1].middle))
        continue;
      add(odd, ragged);
      add(odd + 1, first);
    }
    const auto asks_less = [&](Kernel each) {
      return std::ranges::none_of(present, [&](Kernel other) { return AsksNoMore(*other, *each); });
    };
    int64_t k = kReserveK;
    while (Kernel reserve = Least(sums, asks_less)) add(k++, reserve);
  }

  const TimedSizes& sizes_;
  NeighbourEstimate estimate_;
  std::vector<GridStep> depths_;
  std::vector<const editor::HostKernel*> kernels_;
  std::vector<editor::HostRow> rows_;
};

}  // namespace

std::vector<editor::HostRow> GridRows(const TimedSizes& sizes,
                                      const std::vector<editor::HostKernel>& kernels,
                                      const std::vector<uint32_t>& chosen) {
  return GridMaker(sizes, kernels, chosen).Run();
}

}  // namespace gemmlogic::analysis
