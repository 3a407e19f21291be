// The output of `coverage --format csv`.
#pragma once

#include "gemmlogic/analysis/untuned.h"

namespace gemmlogic::tools {

// Prints a row for each row of `list` on each of its devices. If no shapes were given, it prints
// each device's counts of problems instead.
void PrintCoverageCsv(const analysis::CoverageReport& report, const analysis::ShapeList& list);

// Prints a row for each untuned shape of each device, the heaviest first, and then one for each row
// of `list` that could not be read.
void PrintUntunedCsv(const analysis::CoverageReport& report, const analysis::ShapeList& list,
                     analysis::Weighing by);

}  // namespace gemmlogic::tools
