// The selector's grid search rounds M, N and the batch count up, and then takes the row with the
// nearest K whose solution accepts the problem. Measured sizes as its rows would send a problem to
// whichever happens to have the next M, however far its N. So the rows form a full lattice, and
// each has the kernel that is expected to lose least in the middle of what the row answers.
//
// With M measured at 16, 64 and 256, the rows have an M of 32, 128 and 256, so that M = 40 gets the
// kernel that suits 64. Of equal kernels along K, only those beside a change need a row.
//
// A kernel may turn a problem down for its multiples or its workspace, so the best kernels that ask
// for less stand behind it as reserves. They lie between two rows of its own, where they are
// nearest only to a problem that it turns down, or whose K is exactly theirs:
//
//   K = 256 aligned, 257 split, 258 plain, 259 split, 260 aligned

#include "import/grid.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "import/neighbours.h"

namespace gemmlogic::analysis {
namespace {

// The most steps along M, N, the batch count and K.
constexpr size_t kMostSteps[] = {24, 24, 4, 12};
// No step goes past this, which leaves room for reserves.
constexpr int64_t kLargestStep = limits::kProblemSize / 2;

// One step of an axis: the value that it is chosen for, and the largest that it answers.
struct GridStep {
  int64_t middle;
  int64_t bound;
};

// The steps are the measured values or, if those are many, evenly spaced in their logarithm.
std::vector<GridStep> StepsAlong(const TimedSizes& sizes, size_t axis) {
  std::set<int64_t> values;
  for (const TimedSize* size : sizes) {
    values.insert(std::min(SizeKeyOf(size->problem)[axis], kLargestStep));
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
  // Returns the best kernel for a size, and then its reserves.
  std::vector<const editor::HostKernel*> ChainAt(const SizeKey& size) const {
    std::vector<float> losses = estimate_.At(size);
    std::vector<const editor::HostKernel*> chain;
    while (true) {
      const auto least = std::ranges::min_element(losses);
      if (*least == kCannotCompute) return chain;
      const editor::HostKernel& best = *chain.emplace_back(kernels_[least - losses.begin()]);
      if (AsksNoMore(best, {})) return chain;
      for (size_t i = 0; i < losses.size(); ++i) {
        if (AsksNoMore(best, *kernels_[i])) losses[i] = kCannotCompute;
      }
    }
  }

  void AddCell(const GridStep& m, const GridStep& n, const GridStep& batch) {
    std::vector<std::vector<const editor::HostKernel*>> chains;
    chains.reserve(depths_.size());
    for (const GridStep& k : depths_) {
      chains.push_back(ChainAt({m.middle, n.middle, batch.middle, k.middle}));
    }
    int64_t next_k = 0;
    for (size_t i = 0; i < chains.size(); ++i) {
      const auto& chain = chains[i];
      const bool is_last = i + 1 == chains.size();
      const bool needed =
          (i > 0 && chains[i - 1] != chain) || (is_last ? next_k == 0 : chains[i + 1] != chain);
      if (!needed) continue;
      next_k = std::max(next_k, depths_[i].middle);
      const auto add = [&](const editor::HostKernel* kernel) {
        rows_.push_back({{m.bound, n.bound, batch.bound, next_k++}, kernel});
      };
      std::ranges::for_each(chain, add);
      std::for_each(chain.rbegin() + 1, chain.rend(), add);
    }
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
