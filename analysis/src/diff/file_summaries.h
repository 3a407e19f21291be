// Sums up what a change does to the rows of each file, and whether the new rows are ever used.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "diff/table_pairs.h"
#include "gemmlogic/analysis/diff.h"

namespace gemmlogic::analysis {

// Returns a summary for each file that is known to have changed or that has a changed row, by path.
// Rows are matched within their table, so one that only moves to another file of it is not counted.
// They are judged on every device that their file serves.
absl::StatusOr<std::vector<FileSummary>> SummarizeFiles(const Sides& sides,
                                                        const std::vector<TablePair>& pairs);

}  // namespace gemmlogic::analysis
