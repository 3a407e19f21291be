// The output of `coverage --format csv`.
#pragma once

#include "gemmlogic/analysis/untuned.h"

namespace gemmlogic::tools {

// Prints a row for each row of `list` on each of its devices. If no shapes were given, it prints
// each device's counts of problems instead.
absl::Status PrintCoverageCsv(const analysis::CoverageReport& report,
                              const analysis::PackedShapeList& list, int jobs);

// Prints a row for each untuned shape of each device, the heaviest first, and then one for each row
// of `list` that could not be read.
absl::Status PrintUntunedCsv(const analysis::CoverageReport& report,
                             const analysis::PackedShapeList& list, analysis::Weighing by,
                             int jobs);

}  // namespace gemmlogic::tools
