// The cycles that it takes to bring the sums to D.
#pragma once

#include "query/prediction/workload.h"

namespace gemmlogic::prediction {

// Of the slowest tile that counts, with the kernel's own reduction of K's parts.
double StoreCycles(const Workload& work);
// Of the kernel that adds up K's parts afterwards; 0 if there is none.
double ReductionKernelCycles(const Workload& work);

}  // namespace gemmlogic::prediction
