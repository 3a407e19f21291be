// What the selector answers to many problems, added up.
#pragma once

#include "absl/status/statusor.h"
#include "gemmlogic/analysis/coverage.h"
#include "gemmlogic/selector/selector.h"

namespace gemmlogic::analysis {

// Returns a fixed set of sizes for the plainest problem of each type that has a ranked table on the
// selector's device.
absl::StatusOr<PackedShapes> SweptShapes(const Selector& selector);

// Counts the answers that the selectors of `coverage` give to a request for one solution for each
// of the shapes. `swept` says that those are the SweptShapes().
absl::StatusOr<SelectionCounts> CountSelections(const DeviceCoverage& coverage, PackedShapes shapes,
                                                bool swept, int jobs);

}  // namespace gemmlogic::analysis
