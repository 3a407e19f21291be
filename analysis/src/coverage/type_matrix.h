// Which combinations of types, transposes and epilogue a device has logic for.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "gemmlogic/analysis/coverage.h"
#include "gemmlogic/selector/selector.h"

namespace gemmlogic::analysis {

// Returns DeviceCoverage::matrix for `tables`, which are those of the device's architecture.
std::vector<TypeRow> TypeMatrix(const Selector& selector, absl::Span<const Table> tables);

}  // namespace gemmlogic::analysis
