// How two solutions differ, with what a reviewer looks for first at the front.
#pragma once

#include <cstdint>
#include <vector>

#include "gemmlogic/selector/selector.h"
#include "solution_comparison.h"

namespace gemmlogic::tools {

// Differences(), led by the tile, the depth, split-K and Stream-K.
std::vector<ParameterChange> RankedDifferences(const Solution& before, const Solution& after);

// The bytes of workspace that the solution takes for the problem.
uint64_t WorkspaceOf(const Solution& solution, const Problem& problem, const Selector& selector);

}  // namespace gemmlogic::tools
