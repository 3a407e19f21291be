// How two answers differ, and why.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "gemmlogic/selector/selector.h"
#include "gemmlogic/selector/trace.h"
#include "solution_comparison.h"

namespace gemmlogic::tools {

// Differences(), led by the tile, the depth, split-K and Stream-K, and with the problem type's
// last.
std::vector<ParameterChange> RankedDifferences(const Solution& before, const Solution& after);

// The bytes of workspace that the solution takes for the problem.
uint64_t WorkspaceOf(const Solution& solution, const Problem& problem, const Selector& selector);

// The candidate that the search turned down in place of `other`, the other side's answer: the one
// at its place, or else the first in a table of its type.
std::optional<Trace::Candidate> RejectedInPlaceOf(const Solution& other, const Problem& problem,
                                                  const Selector& selector);

}  // namespace gemmlogic::tools
