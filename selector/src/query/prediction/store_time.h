// The cycles that it takes to bring the sums to D.
#pragma once

#include "query/prediction/workload.h"

namespace gemmlogic::prediction {

// Returns those of the slowest tile that counts, with the kernel's own reduction of K's parts.
double StoreCycles(const Workload& work);
// Returns those of the kernel that adds up K's parts afterwards, or 0 if there is none.
double ReductionKernelCycles(const Workload& work);

}  // namespace gemmlogic::prediction
