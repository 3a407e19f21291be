// The solutions that a change adds, removes and edits, whether or not they are selected.
#pragma once

#include <optional>
#include <vector>

#include "diff/table_pairs.h"
#include "gemmlogic/selector/table.h"

namespace gemmlogic::analysis {

// Returns the changes of all the tables. Each table's fingerprints are compared as a set. A
// solution that goes and one that comes are one edit if the same table key names them, or if no row
// names either and they have the same place.
std::vector<SolutionChange> FindSolutionChanges(const std::vector<TablePair>& pairs);

}  // namespace gemmlogic::analysis
