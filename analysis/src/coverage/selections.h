// What the selector answers to many problems, added up.
#pragma once

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "binding.h"
#include "gemmlogic/analysis/coverage.h"
#include "gemmlogic/selector/selector.h"

namespace gemmlogic::analysis {

// Counts the answers to a request for one solution for each of the shapes on `device`.
absl::StatusOr<SelectionCounts> SelectShapes(Selectors& selectors, const Device& device,
                                             absl::Span<const Shape> shapes);

// Counts them over a fixed set of sizes, for the plainest problem of each type that has a ranked
// table on the device.
absl::StatusOr<SelectionCounts> SelectSweep(const Selector& selector);

}  // namespace gemmlogic::analysis
