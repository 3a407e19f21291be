// What the JSON of a diff shares with DetailsOf() and SectionsOf().
#pragma once

#include <cstdint>

#include "gemmlogic/analysis/diff.h"

namespace gemmlogic::analysis {

// Returns the bytes of workspace that an outcome's solution takes for the problem, or 0 if it has
// no solution.
uint64_t WorkspaceOf(const Outcome& outcome, const Problem& problem, const Selector& selector);

// Returns when the kind of table that gave an outcome is asked. A fallback comes after them all,
// and having no solution comes last.
int SearchOrderOf(const Outcome& outcome);

}  // namespace gemmlogic::analysis
