// The cycles that it takes to bring A and B to the CUs.
#pragma once

#include "query/prediction/workload.h"

namespace gemmlogic::prediction {

// The cycles that a read from the DRAM takes beside those of its bytes.
inline constexpr double kDramLatency = 200;

// Returns the cycles in which all active CUs get A and B for one iteration: those of the L2, the
// MALL or the DRAM, whichever takes longest for the bytes that reach it.
double LoadCycles(const Workload& work);

// Returns the cycles of the MALL or of the DRAM, whichever takes longer for its bytes.
double CyclesBehindL2(const Workload& work, double mall_bytes, double dram_bytes);

}  // namespace gemmlogic::prediction
