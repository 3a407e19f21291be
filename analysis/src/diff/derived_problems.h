// Compares the problems that are derived from the tables, where a user gives none.
#pragma once

#include <vector>

#include "absl/status/status.h"
#include "diff/findings.h"
#include "diff/table_pairs.h"

namespace gemmlogic::analysis {

// Compares each study of DiffReport::default_devices at its keys and boundaries, then at sampled
// sizes, and last at huge sizes and with small workspaces.
absl::Status CompareDerivedProblems(const Sides& sides, const std::vector<TablePair>& pairs,
                                    int jobs, Findings& findings);

}  // namespace gemmlogic::analysis
