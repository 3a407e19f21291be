#pragma once

#include "query/prediction/workload.h"

namespace gemmlogic::prediction {

// The cycles in which all active CUs get A and B for one iteration: those of the L2, the MALL or
// the DRAM, whichever takes longest for the bytes that reach it.
double LoadCycles(const Workload& work);

}  // namespace gemmlogic::prediction
