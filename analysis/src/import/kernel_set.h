// Chooses the few kernels that together lose least.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "import/timings.h"

namespace gemmlogic::analysis {

// Some of Results::kernels.
struct KernelSet {
  // Their indices, in ascending order.
  std::vector<uint32_t> kernels;
  // Whether it is known that no other set of as many loses less.
  bool proved = true;
};

// Returns at most `count` kernels with the least sum of losses, where each of `sizes` gets the best
// of them. Leaving a size without a kernel is worse than any loss. `sizes` must not be empty.
KernelSet ChooseKernels(const TimedSizes& sizes, size_t count);

}  // namespace gemmlogic::analysis
