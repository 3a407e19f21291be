// Which solutions a device can get at all, whatever the problem.
#pragma once

#include "absl/types/span.h"
#include "gemmlogic/analysis/coverage.h"
#include "gemmlogic/selector/selector.h"

namespace gemmlogic::analysis {

// Counts the solutions of `tables`, which are those of the device's architecture.
SolutionCounts CountSolutions(const Selector& selector, absl::Span<const Table> tables);

// Returns what keeps the ranked search on the selector's device from taking the solution for any
// problem, or no rejection if nothing does.
Rejection RejectionOnDevice(const Selector& selector, const Solution& solution);

}  // namespace gemmlogic::analysis
